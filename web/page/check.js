// @ts-check
// Takes in logs, and shows what the engine makes of them.

/** A text box chokes on more, so a longer paste is held as a file is. */
const LONGEST_PASTE = 500_000;
const LONGEST_EDIT = 40;
const TYPING_PAUSE_MS = 200;

const evidence = find("#evidence", HTMLFormElement);
const outcome = find("#outcome", HTMLElement);
const problem = find("#problem", HTMLElement);
const progress = find("#progress", HTMLProgressElement);
const chooser = find("#chooser", HTMLInputElement);

/** One of the two boxes. It holds either text or files. */
class Slot {
  /** @type {File[]} */
  #files = [];

  /** @param {string} selector */
  constructor(selector) {
    this.box = find(selector, HTMLTextAreaElement);
    this.list = find(`${selector} + .files`, HTMLElement);
    this.box.addEventListener("input", () => this.#show([]));
    this.box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      const files = text.length > LONGEST_PASTE ? [new File([text], "")] : [...(event.clipboardData?.files ?? [])];
      if (files.length === 0 || (text && text.length <= LONGEST_PASTE)) return;
      event.preventDefault();
      takeFiles(files);
    });
  }

  /** @param {string} text @param {File[]} files @returns {void} */
  fill(text, files = []) {
    this.box.value = text;
    this.#show(files);
  }

  /** @returns {File[]} */
  contents() {
    return this.box.value.trim() ? [new File([this.box.value], "")] : this.#files;
  }

  /** @param {File[]} files @returns {void} */
  #show(files) {
    this.#files = files;
    this.list.replaceChildren();
    if (files.length === 0) return;
    const remove = document.createElement("button");
    const name = files.length > 1 ? `${files.length} files` : files[0].name || "pasted text";
    Object.assign(remove, { type: "button", textContent: `${name} ×`, ariaLabel: `Remove ${name}` });
    remove.addEventListener("click", () => {
      this.#show([]);
      this.box.focus();
      check();
    });
    this.list.append(remove);
  }
}

const slots = { dumplog: new Slot("#dumplog"), xlogfile: new Slot("#xlogfile") };

/** Runs a job of the audit, and shows its progress or its fault. @param {() => Promise<void>} job @returns {Promise<void>} */
async function attempt(job) {
  problem.textContent = "";
  progress.removeAttribute("value");
  progress.hidden = false;
  outcome.ariaBusy = "true";
  try {
    await job();
  } catch (fault) {
    // A later job has taken over.
    if (fault === "") return;
    problem.textContent = String(fault);
  }
  progress.hidden = true;
  outcome.ariaBusy = "false";
}

/** @type {number | undefined} */
let pause;

/** @returns {Promise<void>} */
function check() {
  clearTimeout(pause);
  audits.cancel();
  const files = [...slots.dumplog.contents(), ...slots.xlogfile.contents()];
  return attempt(async () => {
    let html = "";
    try {
      if (files.length > 0) html = await audits.ask("check", fieldsOf(evidence), files);
    } finally {
      // A verdict on earlier input must not stand under a fault.
      outcome.innerHTML = html;
      for (const dump of outcome.querySelectorAll(".dump")) dump.scrollTop = dump.scrollHeight;
      find("#announcement", HTMLElement).textContent = outcome.querySelector(".verdict, .tiles")?.textContent ?? "";
    }
  });
}

/** Files replace the earlier input of their kind, unless one is no log. @param {File[]} files @returns {Promise<void>} */
async function takeFiles(files) {
  /** @type {boolean[]} */
  let areDumplogs = [];
  await attempt(async () => {
    areDumplogs = await Promise.all(files.map((file) => errands.ask("isDumplog", file)));
  });
  if (areDumplogs.length === 0) return;
  dropExample();
  if (areDumplogs.includes(true)) slots.dumplog.fill("", files.filter((_, at) => areDumplogs[at]));
  if (areDumplogs.includes(false)) slots.xlogfile.fill("", files.filter((_, at) => !areDumplogs[at]));
  await check();
}

/** @type {Record<string, { dumplog: string, xlogfile: string }>} */
const EXAMPLES = JSON.parse(find("#examples", HTMLScriptElement).text);

/** What is left of an example would not match the user's own log. @returns {void} */
function dropExample() {
  for (const slot of Object.values(slots)) {
    const isExample = Object.values(EXAMPLES).flatMap(Object.values).includes(slot.box.value);
    if (isExample) slot.fill("");
  }
}

/** @param {{ dumplog: string, xlogfile: string }} texts @returns {void} */
function startOver({ dumplog, xlogfile }) {
  evidence.reset();
  slots.dumplog.fill(dumplog);
  slots.xlogfile.fill(xlogfile);
  check();
}

/** @returns {Promise<void>} */
async function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await audits.ask("csv"));
  link.download = "audit.csv";
  link.click();
  URL.revokeObjectURL(link.href);
}

audits.onProgress = (share) => (progress.value = share);

evidence.addEventListener("input", ({ target }) => {
  if (target === chooser) return;
  outcome.ariaBusy = "true";
  clearTimeout(pause);
  pause = setTimeout(check, TYPING_PAUSE_MS);
});
evidence.addEventListener("paste", ({ target, clipboardData }) => {
  // A short paste is an edit of the example.
  if (target instanceof HTMLTextAreaElement && (clipboardData?.getData("text").length ?? 0) > LONGEST_EDIT) dropExample();
});
evidence.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.id === "choose") chooser.click();
  if (target.id === "clear") startOver({ dumplog: "", xlogfile: "" });
  if (target.dataset.example) startOver(EXAMPLES[target.dataset.example]);
});
chooser.addEventListener("change", () => {
  const files = [...(chooser.files ?? [])];
  // So that the same file can be chosen again.
  chooser.value = "";
  if (files.length > 0) takeFiles(files);
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  evidence.classList.add("dropping");
});
document.addEventListener("dragleave", () => evidence.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  evidence.classList.remove("dropping");
  if (files.length === 0) return;
  event.preventDefault();
  location.hash = "#check";
  takeFiles(files);
});

outcome.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "download") attempt(download);
});
outcome.addEventListener("toggle", ({ target }) => {
  if (!(target instanceof HTMLDetailsElement) || !target.open || !target.matches(".under > td > details")) return;
  const place = find("div", HTMLElement, target);
  if (place.hasChildNodes()) return;
  audits.ask("open", target.closest("tbody")?.id).then(
    (html) => (place.innerHTML = html),
    (fault) => (place.textContent = fault),
  );
}, true);

errands.ask("limit").then(
  (bytes) => (find("#limit", HTMLElement).textContent = String(bytes / 1e6)),
  (fault) => (problem.textContent = fault),
);
