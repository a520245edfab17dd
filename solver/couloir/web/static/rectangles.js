// Rooms and locks. A rectangle is opened at one corner and closed at the opposite one, by two picks or by a drag.

import { t, toast } from "./dom.js";
import { editDrawn, heldByPreview } from "./marking.js";
import { areaOf, covers, look, pageOf, placeOf, store } from "./store.js";

const LISTS = { room: "rooms", lock: "locks" };

export const drawsRectangles = () => store.view.tool in LISTS;

/** A click, a tap or Enter. */
export function pickCorner(cell) {
  if (placeOf(store.view.corner)) closeRectangle(cell);
  else if (!removeRectangle(cell)) openRectangle(cell);
}

/** A corner that is already picked stays: the hand may slip while it picks the second. */
export function openRectangle(cell) {
  if (heldByPreview(cell)) return;
  look({ cursor: cell, corner: placeOf(store.view.corner) ? store.view.corner : cell, finding: null });
}

export function closeRectangle(opposite) {
  const { tool, corner } = store.view;
  // One cell is no room, and needs no second lock.
  const idle = corner === opposite && (tool === "room" || rectangleOver(corner));
  if (placeOf(corner) && !idle) editDrawn("rectangle", { list: LISTS[tool], corner, opposite });
  look({ cursor: opposite, corner: null });
}

/** Remove the newest one that covers the cell, and say whether there was one. */
export function removeRectangle(cell) {
  const { tool } = store.view;
  const place = rectangleOver(cell);
  if (place) {
    editDrawn("drop", { list: LISTS[tool], value: place });
    toast(t(`${tool}Removed`, { place }));
  }
  look({ cursor: cell, corner: null, finding: null });
  return Boolean(place);
}

function rectangleOver(cell) {
  return store.state.book[LISTS[store.view.tool]].findLast((written) => {
    // "2:C1", "2:C1-D2" or "2:C1-3:A2"
    const [corner, opposite = corner] = written.split("-");
    return covers(areaOf([corner, opposite.includes(":") ? opposite : `${pageOf(corner)}:${opposite}`]), cell);
  });
}
