// @ts-check
// What can be done with a game on show: lighting up a term's lines, and copying its answer.

/** Marks what a part of the receipt cites, in the logs beside it. @param {HTMLDetailsElement} part @returns {void} */
function highlight(part) {
  const game = part.closest(".game");
  if (!game) return;
  /** @type {HTMLElement | null} */
  const line = game.querySelector(".line");
  /** @type {HTMLElement | null} */
  const dump = game.querySelector(".dump");
  for (const lit of game.querySelectorAll(".lit")) lit.classList.remove("lit");
  const chosen = game.querySelector(".term[open], .kills[open]");
  const numbers = [...(chosen?.querySelectorAll("[data-line]") ?? [])].map((cell) => cell.textContent);
  for (const citation of chosen?.querySelectorAll("cite") ?? []) {
    const place = citation.textContent ?? "";
    if (line && place === line.dataset.place) {
      const keys = (citation.nextElementSibling?.textContent ?? "").split(" ").map((field) => field.split("=")[0]);
      for (const field of line.children) field.classList.toggle("lit", keys.includes(field.textContent?.split("=")[0] ?? ""));
    } else {
      numbers.push(place.slice(place.lastIndexOf(":") + 1));
    }
  }
  for (const number of numbers) dump?.children[Number(number) - 1]?.classList.add("lit");
  for (const log of [line, dump]) {
    const first = log?.querySelector(".lit");
    if (log && first instanceof HTMLElement) log.scrollTop = first.offsetTop - log.clientHeight / 3;
  }
}

// Others close at the click. `toggle` comes later, and would close a part opened in the meantime.
document.addEventListener("click", ({ target }) => {
  const part = target instanceof Element ? target.closest(".term > summary, .kills > summary")?.parentElement : null;
  for (const other of part?.closest(".game")?.querySelectorAll(".term[open], .kills[open]") ?? []) {
    if (other !== part) other.removeAttribute("open");
  }
});

/** @param {Element} answer @returns {Promise<void>} */
async function copyPost(answer) {
  const post = find("textarea", HTMLTextAreaElement, answer);
  const status = find("[role=status]", HTMLElement, answer);
  try {
    await navigator.clipboard.writeText(post.value);
    status.textContent = "Copied.";
  } catch {
    // A page served over plain HTTP has no clipboard.
    find("details", HTMLDetailsElement, answer).open = true;
    post.focus();
    post.select();
    status.textContent = "Selected below: now copy it.";
  }
}

// A toggle does not bubble, so it is caught on its way down.
document.addEventListener("toggle", ({ target }) => {
  if (target instanceof HTMLDetailsElement && target.matches(".term, .kills")) highlight(target);
}, true);

document.addEventListener("click", ({ target }) => {
  const answer = target instanceof Element && target.closest("[data-copies]")?.closest(".answer");
  if (answer) copyPost(answer);
});
