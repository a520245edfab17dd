// Each edit names the version of the book on which it was made, and the server carries it out only on that version.
//
// An author does not wait for one edit to be confirmed before making the next. So what was made on a version is carried
// over to the one that their own edit led to. Any other change of the book, by anyone else, leads to a question.

import { t } from "./dom.js";
import { outbox, tab } from "./outbox.js";
import { store, tileNamed } from "./store.js";
import { fieldOf, textIn, textOf } from "./texts.js";

const MOST_LETTERS = 200; // of a text in the question
const MOST_DETAILS = 12;

let newest = null; // the version that the last confirmed edit led to
const earlier = new Set(); // those that led to it through this tab's edits alone, with no page moved

/** The board and the fields may still show a version from before the author's last edits. */
export const carriedOver = (version) => (version !== store.state.version && earlier.has(version) ? newest : version);

/** Follow an edit that the server has carried out. */
export function carryOver(done, outcome) {
  const { before, after, pagesMoved } = outcome ?? {};
  if (before !== newest || pagesMoved) earlier.clear();
  if (before && !pagesMoved) earlier.add(before);
  newest = after;
  for (const next of outbox) {
    const knewOfIt = next.tab === done.tab || next.tab === tab;
    if (next.version === before && knewOfIt && !(pagesMoved && needsItsPage(next))) next.version = after;
  }
}

const cellsOf = ({ cells, cell, corner, opposite, list, value }) =>
  cells ?? [cell, corner, opposite, list && value].filter(Boolean);

/** An empty page does no harm in another place. */
const needsItsPage = (edit) => edit.change !== "insert-pages" && (edit.page || cellsOf(edit).length > 0);

// ---- The question

const quoted = (text) => t("quoted", { text: text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text });

/** What these edits would do to the book, in lines for the question. */
export function described(edits, book) {
  const details = new Map();
  for (const edit of edits) details.set(nameOf(edit), [...(details.get(nameOf(edit)) ?? []), ...detailsOf(edit, book)]);
  const lines = [...details].map(([what, all]) => {
    const some = [...new Set(all)].slice(0, MOST_DETAILS);
    if (new Set(all).size > MOST_DETAILS) some.push("…");
    return some.length ? t("editOf", { what, details: some.join(", ") }) : what;
  });
  const then = edits[0].lastPage ?? book.last;
  return then === book.last ? lines : [t("pagesDiffer", { then, now: book.last }), ...lines];
}

function nameOf(edit) {
  const { change, tile, list, page } = edit;
  if (fieldOf(edit)) return fieldOf(edit);
  if (tile) return `${t(change)} (${tileNamed(tile)?.label ?? tile})`;
  if (change.endsWith("-route")) return t("route");
  return t(WORDS[change] ?? list ?? change, { number: page });
}

const WORDS = {
  "insert-pages": "insertBefore",
  "remove-pages": "removePage",
  "local-rule": "localRules",
  "apply-fix": "apply",
  "take-up-draft": "showDraft",
  "delete-draft": "deleteDraft",
  reading: "readings",
  packs: "houseRules",
};

function detailsOf(edit, book) {
  if (fieldOf(edit)) {
    const [typed, old] = [quoted(textOf(edit)), textIn(book, edit)];
    return [old ? t("inPlaceOf", { new: typed, old: quoted(old) }) : typed];
  }
  if (edit.change === "local-rule") return [`${edit.name} (${t("page", { number: edit.page })})`];
  if (edit.change === "reading") return [`${edit.name}=${edit.value}`];
  return edit.packs ?? cellsOf(edit);
}
