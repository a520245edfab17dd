// What picking a tile does in the editor.

import { tileAt } from "./board.js";
import { byId } from "./dom.js";
import { fillSelection, selectedArea } from "./selection.js";
import { AT_REST, look, onChange, pageOf, placeOf, shownPages, store, tileNamed } from "./store.js";
import { bestMatch, showTiles } from "./tile-list.js";
import { beginOn } from "./tools.js";

const [search, box] = [byId("search"), byId("tiles")];

let tabBefore = null; // set while a search that began on the board goes on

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
  if (view.tool === "paint" && state.rules && !tileNamed(view.tile)) view.tile = vocabulary.eraser;
  showTiles(pick, view.tool === "paint" ? view.tile : null);
});

search.onblur = () => (tabBefore = null);

search.onkeydown = (event) => {
  const [best, tab] = [bestMatch(), tabBefore];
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

box.addEventListener("click", () => byId("board").focus({ preventScroll: true }));
