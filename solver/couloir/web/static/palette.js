// The tiles that the rules declare, searchable by any of their names.

import { tileAt } from "./board.js";
import { byId, make, picture, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { fillSelection, selectedArea } from "./selection.js";
import { AT_REST, allTiles, look, onChange, pageOf, placeOf, shownPages, store, tileNamed } from "./store.js";
import { beginOn } from "./tools.js";

const [search, box] = [byId("search"), byId("tiles")];

let tabBefore = null; // set while a search that began on the board goes on

const buttons = () => [...box.querySelectorAll("button:not([hidden])")];
const fold = (word) => word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

/** Start a search from the board: choosing a tile then fills the selection, or paints the cursor's cell. */
export function searchFor(letters) {
  const { tab } = store.view;
  search.value = letters;
  look({ tab: "tiles", filling: Boolean(selectedArea()) });
  search.focus();
  tabBefore = tab;
}

export const pickTileOf = (address) => tileAt(address) && pick(tileAt(address));

function pick(tile) {
  if (store.view.filling) fillSelection(tile);
  else look({ ...AT_REST, tile, tool: "paint", finding: null });
}

onChange(({ state, vocabulary, view }) => {
  fill(box, [state.rules, allTiles().length], () => [
    vocabulary.groups.map(group),
    make("p.no-tile", { hidden: true }, t("noTile")),
  ]);
  if (view.tool === "paint" && state.rules && !tileNamed(view.tile)) view.tile = vocabulary.eraser;
  filter();
});

function group({ heading, tiles }) {
  const choice = (tile) =>
    make(
      "button",
      {
        onclick: () => pick(tile.name),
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
  byId("tile-help").replaceChildren(...(tile ? [make("b", {}, tile.label), " ", tile.help] : [t("paletteTip")]));
}

/** How well a tile answers the search, lowest first; Infinity if it does not. */
function rank(tile) {
  const wanted = fold(search.value.trim());
  const score = (word) => (word === wanted ? 0 : word.startsWith(wanted) ? 2 : word.includes(wanted) ? 4 : Infinity);
  return Math.min(score(fold(tile.label)), ...tile.words.map((word) => score(fold(word)) + 1));
}

function bestMatch() {
  return search.value.trim()
    ? allTiles()
        .filter((tile) => rank(tile) < Infinity)
        .sort((one, other) => rank(one) - rank(other))[0]
    : null;
}

function filter() {
  const best = bestMatch();
  const held = store.view.tool === "paint" ? store.view.tile : null;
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
search.onblur = () => (tabBefore = null);
box.onpointerleave = filter;

search.onkeydown = (event) => {
  const [best, tab] = [bestMatch(), tabBefore];
  if (event.key === "ArrowDown") return (event.preventDefault(), box.querySelector("[tabindex='0']")?.focus());
  if (event.key !== "Escape" && !(event.key === "Enter" && best)) return;
  event.preventDefault();
  search.value = "";
  byId("board").focus();
  look({ tab: tab ?? "tiles" });
  if (event.key === "Escape") return look({ filling: false });
  if (store.view.filling) return fillSelection(best.name);
  pick(best.name);
  const { cursor } = store.view;
  if (tab && placeOf(cursor) && shownPages().includes(pageOf(cursor))) beginOn(cursor);
};

box.onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  buttons()[buttons().indexOf(event.target) + by]?.focus();
};

box.addEventListener("click", () => byId("board").focus({ preventScroll: true }));
