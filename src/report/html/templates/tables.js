// @ts-check
// Sorts and searches the tables, also those that come later. Each game is one tbody.

/** @param {HTMLTableCellElement} heading @param {HTMLTableElement} table @returns {void} */
function sortBy(heading, table) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  /** @param {HTMLTableSectionElement} row @returns {string} */
  const text = (row) => row.rows[0].cells[heading.cellIndex].textContent ?? "";
  /** @param {HTMLTableSectionElement} row @returns {number} */
  const number = (row) => Number(text(row).replaceAll(",", ""));
  const isNumber = heading.classList.contains("number");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const rows = [...table.tBodies];
  rows.sort((a, b) => sign * (isNumber ? number(a) - number(b) : compare(text(a), text(b))));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  table.append(...rows);
}

/** @param {HTMLInputElement} box @returns {void} */
function search(box) {
  const table = document.getElementById(box.dataset.searches ?? "");
  if (!(table instanceof HTMLTableElement) || !box.nextElementSibling) return;
  const rows = [...table.tBodies];
  const wanted = box.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !(row.textContent ?? "").toLowerCase().includes(wanted);
  const shown = rows.filter((row) => !row.hidden).length;
  box.nextElementSibling.textContent = wanted && `${shown} of ${rows.length} shown`;
}

/** Opens the receipt of the game that a link leads to. @param {string} anchor @returns {void} */
function reveal(anchor) {
  const row = document.getElementById(anchor.slice(1));
  if (!(row instanceof HTMLTableSectionElement)) return;
  row.hidden = false;
  row.querySelector("details")?.setAttribute("open", "");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const heading = target.closest("th");
  const table = heading?.parentElement?.parentElement?.parentElement;
  if (heading && table instanceof HTMLTableElement && table.matches(".grid")) sortBy(heading, table);
  const anchor = target.closest("a[href^='#']")?.getAttribute("href");
  if (anchor) reveal(anchor);
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.searches) search(target);
});

if (location.hash) reveal(location.hash);
