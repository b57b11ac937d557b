// @ts-check
/** @type {HTMLTableElement | null} */
const table = document.querySelector("#flagged");
/** @type {HTMLInputElement | null} */
const search = document.querySelector("#search");
/** @type {HTMLElement | null} */
const shown = document.querySelector("#shown");

if (table && search && shown) {
  // Each game is one tbody: its row and its receipt.
  const games = [...table.tBodies];
  const headings = [...table.rows[0].cells];

  /** @returns {void} */
  const filter = () => {
    const wanted = search.value.toLowerCase();
    for (const game of games) game.hidden = !(game.textContent ?? "").toLowerCase().includes(wanted);
    shown.textContent = `${games.filter((game) => !game.hidden).length} of ${games.length} shown`;
  };

  /** @param {number} column @returns {void} */
  const sort = (column) => {
    const heading = headings[column];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    /** @param {HTMLTableSectionElement} game @returns {string} */
    const text = (game) => game.rows[0].cells[column].textContent ?? "";
    /** @param {HTMLTableSectionElement} game @returns {number} */
    const number = (game) => Number(text(game).replaceAll(",", ""));
    const isNumber = heading.classList.contains("number");
    games.sort((a, b) => sign * (isNumber ? number(a) - number(b) : text(a).localeCompare(text(b), "en", { numeric: true })));
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    table.append(...games);
  };

  search.addEventListener("input", filter);
  headings.forEach((heading, column) => heading.addEventListener("click", () => sort(column)));
  filter();
}
