// Edits that are made on the board. They are about the picture that the author sees, which may lag behind the book.

import { t, toast } from "./dom.js";
import { previewing } from "./findings.js";
import { edit } from "./server.js";
import { store } from "./store.js";

export const editDrawn = (change, fields) => edit(change, { ...fields, version: store.drawn?.version });

/** Whether the board shows a fix and not the book, in which case the author is told so. */
export function heldByPreview(cell) {
  // A preview that has been closed stays on the board until the server draws the next picture.
  const held = previewing() || store.drawn?.previewed.includes(cell);
  if (held) toast(t("previewOnly"));
  return held;
}
