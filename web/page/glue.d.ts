// What web/bundle puts before worker.js.
declare const wasm_bindgen: unknown;
