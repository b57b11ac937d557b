// @ts-check
// The calculator's form, and the tables of the game that it is set to.

const facts = find("#facts", HTMLFormElement);
const game = find("[name=ruleset]", HTMLSelectElement, facts);
const itemMenu = find("#item", HTMLSelectElement);
const adder = find("#add-item", HTMLButtonElement);
const objection = find("#objection", HTMLElement);
const calculation = find("#calculation", HTMLElement);

/** Sets a menu's entries, and keeps its choice where that is still offered. @param {HTMLSelectElement} menu @param {[string, string][]} entries @returns {void} */
function offer(menu, entries) {
  const chosen = menu.value;
  menu.replaceChildren(...entries.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** How many sums are under way. */
let pending = 0;

/** @returns {Promise<void>} */
async function calculate() {
  pending += 1;
  calculation.ariaBusy = "true";
  try {
    calculation.innerHTML = await errands.ask("calculate", fieldsOf(facts));
    objection.textContent = "";
  } catch (fault) {
    calculation.replaceChildren();
    objection.textContent = String(fault);
  }
  const points = calculation.querySelector(".total .number")?.textContent;
  const warning = calculation.querySelector(".verdict") ? ", with a warning below" : "";
  find("#total", HTMLElement).textContent = points ? `Score: ${points}${warning}` : "";
  pending -= 1;
  calculation.ariaBusy = String(pending > 0);
}

/** @param {string} ruleset @returns {Promise<[string, string][]>} the games that can be checked */
async function chooseGame(ruleset) {
  calculation.ariaBusy = "true";
  /** @type {Record<string, [string, string][]>} */
  const { item, judged, ...menus } = JSON.parse(await errands.ask("choices", ruleset));
  offer(itemMenu, item);
  adder.disabled = item.length === 0;
  for (const [name, entries] of Object.entries(menus)) offer(find(`[name=${name}]`, HTMLSelectElement, facts), entries);
  game.value = ruleset;
  find("#tables", HTMLElement).innerHTML = await errands.ask("tables", ruleset);
  await calculate();
  return judged;
}

/** @param {unknown} fault @returns {void} */
function object(fault) {
  objection.textContent = String(fault);
}

facts.addEventListener("input", ({ target }) => {
  if (target === game) chooseGame(game.value).catch(object);
  else if (target !== itemMenu) calculate();
});
adder.addEventListener("click", () => {
  const items = find("[name=items]", HTMLTextAreaElement, facts);
  items.value = `${items.value.trimEnd()}\n${itemMenu.value}=1`.trimStart();
  calculate();
});

chooseGame("3.6").then((games) => {
  find("select", HTMLSelectElement, evidence).append(...games.map(([value, label]) => new Option(label, value)));
}, object);
