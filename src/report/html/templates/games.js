// @ts-check
// The list of games, which the report and the checker share. Only the rows on show are in the page.

/**
 * @typedef {[string, string, string, string, string, string, string, string, string, string, string, [number, number][], string]} Fields
 * @typedef {Record<"address" | "tags" | "remark" | "ranks" | "dumplog" | "facts", string> & { cells: string[] }} Listed
 * @typedef {(address: string) => Promise<string | undefined>} Receipts gives a game's receipt as HTML
 */

const FIRST_ROWS = 5;
const MORE_ROWS = 25;

/** Lower case, with each word after a space and numbers without commas. @param {string} text @returns {string} */
const searchable = (text) => ` ${text.toLowerCase().replace(/(\d),(?=\d)/g, "$1").replace(/[\s,;()]+/g, " ")} `;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {object} properties @param {(Node | string)[]} children @returns {HTMLElementTagNameMap[K]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

class GameList {
  /** The one on the page. @type {GameList | undefined} */
  static current;
  /** @type {Listed[]} */
  #found = [];

  /** @param {HTMLElement} section @param {Receipts} receipts */
  constructor(section, receipts) {
    this.section = section;
    this.receipts = receipts;
    this.box = find("input", HTMLInputElement, section);
    this.kind = find("select", HTMLSelectElement, section);
    this.table = find("table", HTMLTableElement, section);
    this.status = find("[role=status]", HTMLElement, section);
    this.more = find(".more", HTMLButtonElement, section);
    this.headings = [...this.table.querySelectorAll("th")];
    const data = find("script", HTMLScriptElement, section);
    /** @type { { trophies: string[], rows: Fields[] } } */
    const { trophies, rows } = JSON.parse(data.text);
    data.remove();
    /** @type {Listed[]} */
    this.games = rows.map(([address, name, started, hero, ending, points, turns, verdict, place, tags, remark, places, dumplog]) => {
      const cells = [name, verdict, points, turns, started, hero, ending, place];
      const ranks = places.map(([trophy, rank]) => `${trophies[trophy]} #${rank}`).join(" · ");
      return { address, cells, tags, remark, ranks, dumplog, facts: "" };
    });
    find(".search", HTMLElement, section).addEventListener("input", () => this.search());
    this.more.addEventListener("click", () => this.#show(MORE_ROWS));
    this.headings.forEach((heading, column) => heading.addEventListener("click", () => {
      this.games.sort(sorter(heading, (/** @type {Listed} */ game) => game.cells[column]));
      this.search();
    }));
    GameList.current = this;
    this.search();
    this.reveal(location.hash);
  }

  /** Each word must begin a word of the row's own facts, or lie in its name. @param {Listed} [first] @returns {void} */
  search(first) {
    const words = searchable(this.box.value).split(" ").filter(Boolean);
    /** @param {Listed} game @returns {boolean} */
    const matches = (game) => words.every((word) => {
      game.facts ||= searchable([...game.cells, game.tags, game.remark].join(" "));
      return game.facts.includes(` ${word}`) || game.cells[0].toLowerCase().includes(word);
    });
    const found = this.games.filter((game) => game !== first && game.tags.includes(this.kind.value) && matches(game));
    // Ann's own games come before Annabel's.
    const own = found.filter((game) => words.includes(game.cells[0].toLowerCase()));
    this.#found = [...new Set([...(first ? [first] : []), ...own, ...found])];
    for (const row of [...this.table.tBodies]) row.remove();
    this.#show(!first && (words.length > 0 || this.kind.value) ? MORE_ROWS : FIRST_ROWS);
  }

  /** @param {string} name @param {Listed} [first] @returns {void} */
  showPlayer(name, first) {
    this.box.value = name;
    this.kind.value = "";
    this.search(first);
  }

  /** Opens the game that a link leads to, above its player's others. @param {string} anchor @returns {void} */
  reveal(anchor) {
    const game = this.games.find(({ address }) => `#${address}` === anchor);
    if (game) {
      this.showPlayer(game.cells[0], game);
      find("details", HTMLDetailsElement, this.table).open = true;
    } else if (/-[0-9a-f]{10}/.test(anchor)) {
      this.status.textContent = "The game that this link leads to is not in this list.";
    } else {
      return;
    }
    this.section.scrollIntoView();
  }

  /** @param {number} more @returns {void} */
  #show(more) {
    const from = this.table.tBodies.length;
    this.table.append(...this.#found.slice(from, from + more).map((game) => this.#row(game)));
    const [shown, all] = [this.table.tBodies.length, this.#found.length];
    this.status.textContent = all === 0 ? "No game matches." : `${shown.toLocaleString("en")} of ${all.toLocaleString("en")}`;
    this.table.hidden = all === 0;
    this.more.hidden = shown === all;
  }

  /** @param {Listed} game @returns {HTMLTableSectionElement} */
  #row(game) {
    const cells = this.headings.map(({ className, textContent: name }, column) => {
      const text = game.cells[column];
      const cell = element("td", { className }, name === "verdict" ? element("b", { className: `badge ${text}` }, text) : text);
      cell.dataset.name = name ?? "";
      return cell;
    });
    /** @param {string} className @param {Node | string} content @returns {HTMLElement} */
    const under = (className, content) => element("tr", { className }, element("td", { colSpan: cells.length + 1 }, content));
    const receipt = element("div", {});
    const details = element("details", {}, element("summary", {}, "Receipt"), receipt);
    details.addEventListener("toggle", () => this.#fill(receipt, game), { once: true });
    const asides = [game.remark && under("aside why", game.remark), game.ranks && under("aside ranks", game.ranks)];
    const facts = element("tr", {}, ...cells, element("td", { className: "gap" }));
    return element("tbody", { id: game.address }, facts, ...asides.filter(Boolean), under("under", details));
  }

  /** @param {HTMLElement} place @param {Listed} game @returns {Promise<void>} */
  async #fill(place, { address, dumplog }) {
    place.textContent = "Working it out…";
    try {
      place.innerHTML = (await this.receipts(address)) ?? "<p>This page has no room for this game's receipt.</p>";
    } catch (fault) {
      place.textContent = String(fault);
    }
    const links = element("p", { className: "contents" }, element("a", { href: `#${address}` }, "Link to this game"));
    if (dumplog) links.append(element("a", { href: dumplog, rel: "noreferrer" }, "Its dumplog"));
    place.append(links);
  }
}

addEventListener("hashchange", () => GameList.current?.reveal(location.hash));
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a[href^='#']") : null;
  if (link?.hasAttribute("data-searches")) GameList.current?.showPlayer(link.textContent ?? "");
  // A link to the address that the page is at changes no hash.
  else if (link?.getAttribute("href") === location.hash) GameList.current?.reveal(location.hash);
});
