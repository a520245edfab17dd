// The Select tool: a rectangle of the strip, and the edits that take it as a whole.
//
// Cells that are being moved or pasted are `carried`: { change, fields, rows, columns, grip }. The cursor holds them by
// the cell at `grip`, counted from their top left corner, and nothing changes until they are put down.

import { speak, t } from "./dom.js";
import { editDrawn, heldByPreview } from "./marking.js";
import { edit } from "./server.js";
import { AT_REST, addressAt, areaOf, covers, look, pageOf, placeOf, shownPages, store } from "./store.js";

export const selectedArea = () => (store.view.tool === "select" ? areaOf(store.view.selection) : null);

const topLeft = ({ x, y }) => addressAt(x, y);

export function select(corner, opposite, cursor = opposite) {
  look({ ...AT_REST, tool: "select", selection: [corner, opposite], cursor, finding: null });
  const area = selectedArea();
  if (area && corner !== opposite) speak(t("selected", { ...area, cell: topLeft(area) }));
}

export function selectShownPages() {
  if (heldByPreview()) return;
  const { rows, columns } = store.state.book;
  select(`${shownPages().at(-1)}:${columns.at(-1)}${rows}`, `${shownPages()[0]}:A1`);
}

/** A click or a tap. */
export const pickToSelect = (cell) => (store.view.carried ? putDown(cell) : select(cell, cell));

/** The first corner stays. With no selection, that is the cursor's cell. */
export function stretchSelection(cell) {
  const { selection, cursor } = store.view;
  select(selectedArea() ? selection[0] : isShown(areaOf([cursor, cursor])) ? cursor : cell, cell);
}

/** A drag carries the selection if it starts inside, and else makes another. Says whether it carries. */
export function dragFrom(cell) {
  const area = selectedArea();
  if (store.view.carried) return true;
  if (covers(area, cell) && area.rows * area.columns > 1) pickUp(cell);
  else select(cell, cell);
  return Boolean(store.view.carried);
}

export function isShown(area) {
  if (!area) return false;
  const [first, last] = [area.x, area.x + area.columns - 1].map((x) => pageOf(addressAt(x, 0)));
  return shownPages().some((page) => page >= first && page <= last);
}

/** The selection as the fields of an edit, with the version on which the author sees it. */
export function selectedCells() {
  const [corner, opposite] = store.view.selection;
  return { corner, opposite, version: store.drawn?.version };
}

// ---- Edits

/** One that is out of sight is turned to, so that nothing changes unseen. */
export function editSelection(change, fields = {}) {
  const area = selectedArea();
  if (!area || heldByPreview()) return;
  edit(change, { ...selectedCells(), ...fields });
  look({ ...AT_REST, ...(!isShown(area) && { page: pageOf(topLeft(area)) }) });
}

export const clearSelection = () => editSelection("clear");

export const fillSelection = (tile) => editSelection("fill", { tile });

/** Start to move the selection, by this cell of it or else by its top left corner. */
export function pickUp(cell) {
  if (heldByPreview()) return;
  const area = selectedArea();
  const cursor = covers(area, cell) ? cell : topLeft(area);
  const grip = { x: placeOf(cursor).x - area.x, y: placeOf(cursor).y - area.y };
  const { rows, columns } = area;
  look({ ...AT_REST, cursor, carried: { change: "move", fields: selectedCells(), rows, columns, grip } });
}

/** Where the carried cells would go. They stop at the edges of the book. */
export function landingArea(cell = store.view.cursor) {
  const { rows, columns, grip } = store.view.carried;
  const { book } = store.state;
  const length = (book.last - book.first + 1) * book.columns.length;
  const within = (place, most) => Math.max(0, Math.min(place, most));
  const { x, y } = placeOf(cell);
  return { x: within(x - grip.x, length - columns), y: within(y - grip.y, book.rows - rows), rows, columns };
}

export function putDown(cell) {
  if (!placeOf(cell)) return;
  const { change, fields } = store.view.carried;
  placeAt(landingArea(cell), change, fields);
}

/** Move or paste cells to an area, and select them there. If they do not fit, the server says so. */
export function placeAt(area, change, fields) {
  const cell = topLeft(area);
  (fields.version ? edit : editDrawn)(change, { ...fields, cell });
  select(addressAt(area.x + area.columns - 1, area.y + area.rows - 1) ?? cell, cell);
}
