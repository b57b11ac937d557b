//! Hands `nhaudit::page` to the page's worker, where each item is documented.

use js_sys::Function;
use nhaudit::page;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Checker(page::Checker);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Checker, String> {
        page::Checker::new(settings).map(Checker)
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.0.add(name, bytes)
    }

    pub fn check(&mut self, progress: &Function) -> String {
        self.0.check(reporting_to(progress))
    }

    pub fn open(&self, address: &str) -> Option<String> {
        self.0.open(address)
    }

    pub fn csv(&self, progress: &Function) -> Result<Vec<u8>, String> {
        self.0.csv(reporting_to(progress)).map_err(|fault| fault.to_string())
    }
}

fn reporting_to(progress: &Function) -> impl FnMut(f64) {
    |share| _ = progress.call1(&JsValue::NULL, &share.into())
}

#[wasm_bindgen]
pub fn limit() -> usize {
    page::Checker::LIMIT
}

#[wasm_bindgen(js_name = isDumplog)]
pub fn is_dumplog(name: &str, bytes: &[u8]) -> Result<bool, String> {
    page::Checker::is_dumplog(name, bytes)
}

#[wasm_bindgen]
pub fn choices(ruleset: &str) -> Result<String, String> {
    page::choices(ruleset)
}

#[wasm_bindgen]
pub fn calculate(form: &str) -> Result<String, String> {
    page::calculate(form)
}

#[wasm_bindgen]
pub fn tables(ruleset: &str) -> Result<String, String> {
    page::tables(ruleset)
}
