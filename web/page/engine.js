// @ts-check
// The page's side of the workers. No rule of the game is written in these scripts.

const WASM = find("#wasm", HTMLScriptElement).text;
const WORKER = URL.createObjectURL(new Blob([find("#worker", HTMLScriptElement).text], { type: "text/javascript" }));

/** A worker with the engine in it. It starts when it is first asked, and again after a stop. */
class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ resolve: (value: any) => void, reject: (message: string) => void }[]} */
  #waiting = [];
  /** @type {(share: number) => void} */
  onProgress = () => {};

  /**
   * Fails with a sentence for the user, which is empty if the job was cancelled.
   * @param {string} job @param {unknown[]} parts @returns {Promise<any>}
   */
  ask(job, ...parts) {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ job, parts });
    });
  }

  /** Drops any work in hand. @returns {void} */
  cancel() {
    if (this.#waiting.length > 0) this.#stop("");
  }

  /** @returns {Worker} */
  #start() {
    const worker = new Worker(WORKER);
    /** @param {string} cause @returns {void} */
    const crash = (cause) => this.#stop(`The engine stopped: ${cause}. It needs WebAssembly, and memory for the whole log.`);
    worker.onerror = (event) => crash(event.message ?? "its worker could not start");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.onProgress(data.progress);
      else if ("crash" in data) crash(data.crash);
      else if ("refusal" in data) this.#waiting.shift()?.reject(data.refusal);
      else this.#waiting.shift()?.resolve(data.value);
    };
    worker.postMessage(WASM);
    return worker;
  }

  /** @param {string} message @returns {void} */
  #stop(message) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(message);
  }
}

/** A long audit has a worker to itself, so that the quick jobs never wait for it. */
const [audits, errands] = [new Engine(), new Engine()];

/** @param {HTMLFormElement} form @returns {string} */
const fieldsOf = (form) => JSON.stringify(Object.fromEntries(new FormData(form)));

/** @returns {void} */
function showTool() {
  const wanted = location.hash === "#calculator" ? "#calculator" : "#check";
  find("#checking", HTMLElement).hidden = wanted !== "#check";
  find("#calculating", HTMLElement).hidden = wanted !== "#calculator";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === wanted ? "page" : null;
  }
}

addEventListener("hashchange", showTool);
document.addEventListener("submit", (event) => event.preventDefault());
showTool();
