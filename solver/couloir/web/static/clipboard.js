// Copy, cut and paste. The clipboard gets the tiles' names between tabs, which is what a spreadsheet reads and writes.
//
// Marks have no place in that text. The browser keeps the whole clip beside it, and uses that if the text comes back.

import { complain, t, toast } from "./dom.js";
import { heldByPreview } from "./marking.js";
import { isShown, placeAt, select, selectedArea, selectedCells } from "./selection.js";
import { ask } from "./request.js";
import { edit, settled } from "./server.js";
import { AT_REST, areaOf, look, store } from "./store.js";

const SLOT = "couloir:clip";

let kept = null; // the last clip, for a browser that stores nothing
let unwritten = null; // the promise of a clip that the clipboard does not hold, or not yet

// ---- Text

function textOf({ tiles, columns }) {
  const line = (_nothing, row) => tiles.slice(row * columns, (row + 1) * columns).join("\t");
  return Array.from({ length: tiles.length / columns }, line).join("\n");
}

/** The cells of a spreadsheet; or, with no tab in it, some rows of a .book or a .csv file. */
function rowsOf(text) {
  const lines = text.replace(/(\r\n|\r|\n)$/, "").split(/\r\n|\r|\n/);
  const loose = (line) =>
    line
      .replace(/\/\/.*/, "")
      .trim()
      .split(/\s*[,;](?!0+$)\s*|\s+/);
  const rows = lines.map(text.includes("\t") ? (line) => line.split("\t") : loose);
  // In a single column, a blank line is an empty cell.
  const isBlank = (row) => row.length === 1 && !row[0].trim();
  return rows.some((row) => row.length > 1) ? rows.filter((row) => !isBlank(row)) : rows;
}

function clipOf(text) {
  if (!text) throw new Error(t("nothingToPaste"));
  const rows = rowsOf(text);
  if (rows.some((row) => row.length !== rows[0].length)) throw new Error(t("ragged"));
  const clip = { tiles: rows.flat().map((word) => word.trim().replace(/^"(.*)"$/, "$1")), columns: rows[0].length };
  return lastClip() && textOf(lastClip()) === textOf(clip) ? lastClip() : clip;
}

// ---- The last clip, which other tabs may paste too

function keep(clip) {
  kept = clip;
  try {
    localStorage.setItem(SLOT, JSON.stringify(clip));
    kept = null;
  } catch {
    // Storage may be full or forbidden.
  }
  return clip;
}

function lastClip() {
  try {
    return kept ?? JSON.parse(localStorage.getItem(SLOT));
  } catch {
    return null;
  }
}

// ---- Commands

/** With another tool in hand, the cursor's cell is taken. A cut clears nothing until the clip is safe. */
async function take(cutting) {
  if (heldByPreview()) return;
  if (!selectedArea()) select(store.view.cursor, store.view.cursor);
  const [cells, area] = [selectedCells(), selectedArea()];
  const clip = settled().then(async () => keep(await ask("copy", cells)));
  unwritten = clip;
  // A browser lets a page write to the clipboard only in answer to a key or a click, so it is given a promise.
  const written = write(clip.then((done) => new Blob([textOf(done)], { type: "text/plain" })));
  try {
    await clip;
    if (cutting) edit("clear", cells);
    toast((await written) ? t("copied", area) : t("copiedHereOnly"));
    if ((await written) && unwritten === clip) unwritten = null;
  } catch (error) {
    unwritten = null;
    complain(error);
  }
}

async function write(blob) {
  try {
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    return true;
  } catch {
    return false;
  }
}

export const copy = () => take(false);
export const cut = () => take(true);

/** It goes to the selection or the cursor. If neither is in sight, the author picks the place. */
async function paste(read) {
  if (heldByPreview()) return;
  const { cursor } = store.view;
  const place = selectedArea() ?? areaOf([cursor, cursor]);
  const inSight = isShown(place);
  try {
    const fields = await (unwritten ?? read());
    const size = { rows: fields.tiles.length / fields.columns, columns: fields.columns };
    if (inSight) return placeAt({ ...place, ...size }, "paste", fields);
    look({ ...AT_REST, tool: "select", carried: { change: "paste", fields, ...size, grip: { x: 0, y: 0 } } });
  } catch (error) {
    complain(error);
  }
}

/** A browser may refuse to show the clipboard to a button. The last clip will do then. */
export const pasteByButton = () =>
  paste(() => navigator.clipboard.readText().then(clipOf, () => lastClip() ?? clipOf("")));

document.addEventListener("paste", (event) => {
  const typing = document.activeElement.matches("input:not([type=checkbox]), textarea");
  if (typing || !store.vocabulary || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const text = event.clipboardData.getData("text/plain");
  paste(() => clipOf(text));
});

// Something else may be copied in another window.
addEventListener("blur", () => (unwritten = null));
