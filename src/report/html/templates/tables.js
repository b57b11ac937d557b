// @ts-check
// Sorts the tables, also those that come later. Each row is one tbody.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} kind @param {ParentNode} within @returns {T}
 */
function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Marks a heading as the one sorted by, or turns its direction, and gives the comparison.
 * @template T
 * @param {HTMLTableCellElement} heading @param {(row: T) => string} text @returns {(a: T, b: T) => number}
 */
function sorter(heading, text) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  heading.parentElement?.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  /** @param {T} row @returns {number} */
  const number = (row) => Number(text(row).replaceAll(",", ""));
  const { compare } = new Intl.Collator("en", { numeric: true });
  const isNumber = heading.classList.contains("number");
  return (a, b) => sign * (isNumber ? number(a) - number(b) : compare(text(a), text(b)));
}

document.addEventListener("click", ({ target }) => {
  const heading = target instanceof Element ? target.closest("th") : null;
  const table = heading?.closest("table");
  // The list of games has no id, and sorts itself.
  if (!heading || !table?.matches(".grid[id]")) return;
  /** @param {HTMLTableSectionElement} row @returns {string} */
  const text = (row) => row.rows[0].cells[heading.cellIndex].textContent ?? "";
  table.append(...[...table.tBodies].sort(sorter(heading, text)));
});
