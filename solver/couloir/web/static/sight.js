// Scrolling to what matters. A zoomed board scrolls within its sheet; on a phone the whole page scrolls too, under
// the bars that stick to the window.

import { byId } from "./dom.js";
import { look, pageOf, shownPages } from "./store.js";

const board = byId("board");
const feet = [byId("dock"), byId("tiles-panel")];

let followed = null;

export const cellElement = (address) => board.querySelector(`[data-cell="${address}"]`);

const oneColumn = () => getComputedStyle(byId("dock")).position === "sticky";

/** Its page may be drawn later, or a bar may grow over it, so it is followed until the person scrolls or points. */
export function keepInSight(address) {
  followed = address;
  followCell();
}

export function followCell() {
  if (followed && !shownPages().includes(pageOf(followed))) followed = null;
  if (followed) cellElement(followed)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Go from a panel to a cell. In one column, the sheet goes to the top of the window, to leave room under it. */
export function showCell(address) {
  if (address) look({ page: pageOf(address) });
  if (oneColumn()) window.scrollBy(0, byId("sheet").getBoundingClientRect().top);
  keepInSight(address);
}

/** Only where the panel scrolls by itself. In one column, that would take the board away. */
export function showInPanel(element) {
  if (!oneColumn()) element?.scrollIntoView({ block: "nearest" });
}

for (const type of ["pointerdown", "wheel"]) {
  window.addEventListener(type, () => (followed = null), { capture: true, passive: true });
}

const watcher = new ResizeObserver(() => {
  document.documentElement.style.setProperty("--covered", `${Math.max(...feet.map((each) => each.offsetHeight))}px`);
  followCell();
});
for (const each of feet) watcher.observe(each);
