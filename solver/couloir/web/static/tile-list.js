// The tiles that the rules declare, searchable by any of their names. Each page says what picking one does.

import { byId, make, picture, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { allTiles, store, tileNamed } from "./store.js";

const [search, box] = [byId("search"), byId("tiles")];

let held = null;

const buttons = () => [...box.querySelectorAll("button:not([hidden])")];
const fold = (word) => word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

/** `onPick` gets the tile's name and the click. The tile called `pressed` is shown as the one in hand. */
export function showTiles(onPick, pressed) {
  held = pressed;
  fill(box, [store.state.rules, allTiles().length], () => [
    store.vocabulary.groups.map((each) => group(each, onPick)),
    make("p.no-tile", { hidden: true }, t("noTile")),
  ]);
  filter();
}

function group({ heading, tiles }, onPick) {
  const choice = (tile) =>
    make(
      "button",
      {
        onclick: (event) => onPick(tile.name, event),
        onpointerenter: () => describe(tile),
        onfocus: () => describe(tile),
        "data-tile": tile.name,
      },
      picture(tile.icon),
      make(/^\d+$/.test(tile.label) ? "span.unseen" : "span", {}, tile.label),
    );
  return make("div.group", { role: "group", "aria-label": heading }, make("h2", {}, heading), tiles.map(choice));
}

function describe(tile) {
  byId("tile-help").replaceChildren(
    ...(tile ? [make("b", {}, tile.label), " ", tile.help] : [byId("tile-help").dataset.tip ?? ""]),
  );
}

/** How well a tile answers the search, lowest first; Infinity if it does not. */
function rank(tile) {
  const wanted = fold(search.value.trim());
  const score = (word) => (word === wanted ? 0 : word.startsWith(wanted) ? 2 : word.includes(wanted) ? 4 : Infinity);
  return Math.min(score(fold(tile.label)), ...tile.words.map((word) => score(fold(word)) + 1));
}

export function bestMatch() {
  return search.value.trim()
    ? allTiles()
        .filter((tile) => rank(tile) < Infinity)
        .sort((one, other) => rank(one) - rank(other))[0]
    : null;
}

function filter() {
  const best = bestMatch();
  for (const each of box.querySelectorAll("button")) {
    each.hidden = rank(tileNamed(each.dataset.tile)) === Infinity;
    each.classList.toggle("best", each.dataset.tile === best?.name);
  }
  for (const each of box.querySelectorAll(".group")) each.hidden = !each.querySelector("button:not([hidden])");
  box.querySelector(".no-tile").hidden = buttons().length > 0;
  press(box.querySelectorAll("button"), "tile", held);
  // One stop for the Tab key; the arrow keys go from tile to tile.
  const stop = buttons().find((each) => each.dataset.tile === (best?.name ?? held)) ?? buttons()[0];
  for (const each of buttons()) each.tabIndex = each === stop ? 0 : -1;
  if (!box.matches(":hover, :focus-within")) describe(best ?? (held !== store.vocabulary.eraser && tileNamed(held)));
}

search.oninput = filter;
box.onpointerleave = filter;

search.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  box.querySelector("[tabindex='0']")?.focus();
});

box.onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  buttons()[buttons().indexOf(event.target) + by]?.focus();
};
