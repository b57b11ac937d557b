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
  /** Whether it holds an example's text, untouched. */
  isExample = false;

  /** @param {string} selector */
  constructor(selector) {
    this.box = find(selector, HTMLTextAreaElement);
    this.list = find(`${selector} + .files`, HTMLElement);
    this.invitation = this.box.placeholder;
    this.box.addEventListener("input", () => (this.isExample = false));
  }

  /** @param {string} text @param {File[]} files @returns {void} */
  fill(text, files = []) {
    this.box.value = text;
    this.isExample = false;
    this.#show(files);
  }

  /** @returns {File[]} */
  contents() {
    return this.box.value.trim() ? [new File([this.box.value], "")] : this.#files;
  }

  /** @param {File[]} files @returns {void} */
  #show(files) {
    this.#files = files;
    this.box.readOnly = files.length > 0;
    this.box.placeholder = files.length > 0 ? "Remove the file below to type here" : this.invitation;
    this.list.replaceChildren();
    if (files.length === 0) return;
    const name = files.length > 1 ? `${files.length} files` : files[0].name || "pasted text";
    const remove = element("button", { type: "button", ariaLabel: `Remove ${name}` }, `${name} ×`);
    remove.addEventListener("click", () => {
      this.#show([]);
      this.box.focus();
      check();
    });
    this.list.append(remove);
  }
}

const slots = { dumplog: new Slot("#dumplog"), xlogfile: new Slot("#xlogfile") };

/** Runs a job of the audit, and shows its progress or its fault. @param {() => Promise<void>} job @returns {Promise<boolean>} whether it was done */
async function attempt(job) {
  problem.textContent = "";
  progress.removeAttribute("value");
  progress.hidden = false;
  outcome.ariaBusy = "true";
  try {
    await job();
  } catch (fault) {
    // A later job has taken over.
    if (fault === "") return false;
    problem.textContent = String(fault);
  }
  progress.hidden = true;
  outcome.ariaBusy = "false";
  return !problem.textContent;
}

/** @type {number | undefined} */
let pause;
/** Counts the fresh starts, so that a file which is still being read does not undo one. */
let round = 0;
/** Whether a whole log has come in, whose outcome should be scrolled to. Typing scrolls nothing. */
let isAwaited = false;

/** @returns {void} */
function bringIntoView() {
  const part = problem.textContent ? problem : outcome.querySelector(".verdict, .tiles");
  const bounds = part?.getBoundingClientRect();
  if (!isAwaited || !bounds || (bounds.top >= 0 && bounds.bottom <= innerHeight)) return;
  (part === problem ? evidence : outcome).scrollIntoView();
}

/** @returns {string} the outcome in a few words */
function gist() {
  const tiles = [...outcome.querySelectorAll(".tiles li")].map((tile) => tile.textContent);
  const [verdict, answer] = [".verdict .badge", ".answer .badge"].map((badge) => outcome.querySelector(badge)?.textContent);
  return verdict ? `Verdict: ${verdict}.${answer ? ` Claim: ${answer}.` : ""}` : tiles.join(", ");
}

/** @returns {Promise<void>} */
async function check() {
  clearTimeout(pause);
  audits.cancel();
  const files = [...slots.dumplog.contents(), ...slots.xlogfile.contents()];
  await attempt(async () => {
    let html = "";
    try {
      if (files.length > 0) html = await audits.ask("check", fieldsOf(evidence), files);
    } finally {
      // A verdict on earlier input must not stand under a fault.
      outcome.innerHTML = html;
      for (const dump of outcome.querySelectorAll(".dump")) dump.scrollTop = dump.scrollHeight;
      find("#announcement", HTMLElement).textContent = gist();
      const list = outcome.querySelector("#games");
      GameList.current = list instanceof HTMLElement ? new GameList(list, (address) => audits.ask("open", address)) : undefined;
    }
  });
  bringIntoView();
}

/** Files replace the earlier input of their kind, unless one is no log. @param {File[]} files @returns {Promise<void>} */
async function takeFiles(files) {
  const own = round;
  isAwaited = true;
  const isTaken = await attempt(async () => {
    const kinds = Promise.all(files.map((file) => errands.ask("isDumplog", file)));
    const isPaste = !files[0].name && files[0].size <= LONGEST_PASTE;
    const [areDumplogs, text] = await Promise.all([kinds, isPaste ? files[0].text() : ""]).finally(() => {
      if (own !== round) throw "";
    });
    dropExample();
    for (const slot of Object.values(slots)) {
      const given = files.filter((_, at) => areDumplogs[at] === (slot === slots.dumplog));
      if (given.length > 0) slot.fill(text, text ? [] : given);
    }
  });
  if (isTaken) await check();
  else bringIntoView();
}

/** @type {Record<string, { dumplog: string, xlogfile: string }>} */
const EXAMPLES = JSON.parse(find("#examples", HTMLScriptElement).text);

/** What is left of an example would not match the user's own log. @returns {void} */
function dropExample() {
  for (const slot of Object.values(slots)) if (slot.isExample) slot.fill("");
}

/** @param {{ dumplog: string, xlogfile: string } | undefined} example @returns {void} */
function startOver(example) {
  round += 1;
  isAwaited = true;
  evidence.reset();
  slots.dumplog.fill(example?.dumplog ?? "");
  slots.xlogfile.fill(example?.xlogfile ?? "");
  for (const slot of Object.values(slots)) slot.isExample = example !== undefined;
  check();
}

/** @returns {Promise<void>} */
async function download() {
  const link = element("a", { href: URL.createObjectURL(await audits.ask("csv")), download: "audit.csv" });
  link.click();
  URL.revokeObjectURL(link.href);
}

audits.onProgress = (share) => (progress.value = share);

evidence.addEventListener("input", (event) => {
  if (event.target === chooser) return;
  isAwaited = event instanceof InputEvent && event.inputType === "insertFromPaste";
  outcome.ariaBusy = "true";
  clearTimeout(pause);
  pause = setTimeout(check, TYPING_PAUSE_MS);
});
document.addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  const text = clipboardData?.getData("text") ?? "";
  const field = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement ? target : undefined;
  const isBox = Object.values(slots).some((slot) => slot.box === field);
  if (field && !isBox) return;
  if (field && !field.readOnly && text && text.length <= LONGEST_PASTE) {
    // A short paste is an edit of the example.
    if (text.length > LONGEST_EDIT) dropExample();
    return;
  }
  const files = text ? [new File([text], "")] : [...(clipboardData?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  if (location.hash === "#calculator") location.hash = "#check";
  takeFiles(files);
});
evidence.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.id === "choose") chooser.click();
  if (target.id === "clear") startOver(undefined);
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
  if (location.hash === "#calculator") location.hash = "#check";
  takeFiles(files);
});

outcome.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "download") attempt(download);
});

errands.ask("limit").then(
  (bytes) => (find("#limit", HTMLElement).textContent = String(bytes / 1e6)),
  (fault) => (problem.textContent = fault),
);
