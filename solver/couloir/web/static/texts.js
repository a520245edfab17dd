// The edits that carry typed text. One that does not get into the book is kept in the browser, and shown in a banner,
// until the author mends it or discards it.

import { t } from "./dom.js";
import { widestKey } from "./store.js";

/** The name of the field in which an edit was typed; or undefined, for any other edit. */
export function fieldOf({ change, line, page, name }) {
  if (change === "paragraphs") return t(line, { number: page });
  return { title: t("title"), setting: name }[change];
}

export const textOf = ({ title, text, value }) => title ?? text ?? value;

/** What the book has in the field of this edit. */
export function textIn(book, { change, line, page, name }) {
  if (change === "title") return book.title;
  if (change === "setting") return book.settings[name] ?? "";
  const paragraphs = book.words[line];
  return (page ? paragraphs.filter(([at]) => at === page).map(([, text]) => text) : paragraphs).join("\n");
}

const prefix = () => `couloir:${widestKey()}:text:`;

/** The same for all edits of one field, in any language. */
export const slotOf = ({ change, line, page, name }) => prefix() + [change, line, page, name].join(":");

/** The kept edits, by their slots. */
export const unplaced = new Map();

/** `reason` is why the server refused it. With none, the author chose to leave the book as it is. */
export function keepText(edit, reason = "") {
  if (!fieldOf(edit) || !textOf(edit)) return;
  unplaced.set(slotOf(edit), { ...edit, reason });
  withStorage(() => localStorage.setItem(slotOf(edit), JSON.stringify({ ...edit, reason })));
}

export function discardText(edit) {
  // A text that the author declined is not in its field, so typing there is no new try at it.
  const kept = unplaced.get(slotOf(edit));
  if (!kept || !(kept.reason || kept === edit || textOf(kept) === textOf(edit))) return;
  unplaced.delete(slotOf(edit));
  withStorage(() => localStorage.removeItem(slotOf(edit)));
}

export function recallTexts() {
  withStorage(() => {
    for (const [slot, edit] of Object.entries(localStorage))
      if (slot.startsWith(prefix())) unplaced.set(slot, JSON.parse(edit));
  });
}

function withStorage(action) {
  try {
    action();
  } catch {
    // Storage may be full or forbidden. This tab still has the text.
  }
}
