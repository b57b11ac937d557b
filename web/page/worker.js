// @ts-check
// Runs the engine off the page's thread. The first message brings the engine, and each later one
// names a job. `wasm_bindgen` is the glue that stands before this script.

/** @type {any} */
const core = wasm_bindgen;
/** The last check, whose games can be opened. @type {any} */
let checker;

/** @param {number} progress @returns {void} */
const report = (progress) => postMessage({ progress });

/** @param {File} file @returns {Promise<Uint8Array>} */
async function bytesOf(file) {
  const name = file.name || "The pasted text";
  if (file.size > core.limit()) {
    throw `${name}: over this page's limit of ${core.limit() / 1e6} MB.`;
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw `${name}: it cannot be read. It may be a folder, or have changed since it was chosen.`;
  }
}

/** @type {Record<string, (...parts: any[]) => unknown>} */
const jobs = {
  /** @param {File} file */
  isDumplog: async (file) => core.isDumplog(file.name, await bytesOf(file)),
  /** @param {string} settings @param {File[]} files */
  async check(settings, files) {
    checker?.free();
    checker = undefined;
    checker = new core.Checker(settings);
    for (const file of files) checker.add(file.name, await bytesOf(file));
    return checker.check(report);
  },
  /** @param {string} address */
  open: (address) => checker.open(address),
  csv: () => new Blob([checker.csv(report)], { type: "text/csv" }),
  limit: core.limit,
  choices: core.choices,
  calculate: core.calculate,
  tables: core.tables,
};

/** @param {string} packed the engine, as gzip in Base64 @returns {Promise<void>} */
async function start(packed) {
  const binary = atob(packed);
  const gzip = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const engine = new Response(new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip")));
  await core({ module_or_path: await engine.arrayBuffer() });
}

/** Jobs run one at a time, in the order that they came. @type {Promise<unknown> | undefined} */
let queue;

onmessage = ({ data }) => {
  if (!queue) {
    queue = start(data);
    return;
  }
  queue = queue
    .then(() => jobs[data.job](...data.parts))
    .then(
      (value) => postMessage({ value }),
      (fault) => postMessage(typeof fault === "string" ? { refusal: fault } : { crash: String(fault) }),
    );
};
