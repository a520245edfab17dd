// Undo, Redo and a fix may change any part of the book. This turns to the change, and names what is out of sight.

import { pointOut } from "./board.js";
import { t, toast } from "./dom.js";
import { keepInSight } from "./sight.js";
import { look, onChange, pageOf, shownPages, store } from "./store.js";

const SENTENCES = { undo: "undone", redo: "redone", "apply-fix": "applied" };
const MOST_PAGES_NAMED = 8;

onChange(({ changed }) => {
  store.changed = null;
  // Showing it changes the view, which waits until every part of the page has had the present news.
  if (changed) queueMicrotask(() => show(changed));
});

function show({ by, pages, cells, settings }) {
  const shown = (page) => shownPages().includes(page);
  const hidden = settings.length > 0 || !pages.every(shown);
  if (pages.length && !pages.some(shown)) look({ page: pages[0] });
  pointOut(cells);
  keepInSight(cells.find((cell) => shown(pageOf(cell))));
  if (hidden && by in SENTENCES) toast(t(SENTENCES[by], { what: [...settings, ...named(pages)].join(", ") }));
}

function named(pages) {
  if (pages.length < 2) return pages.map((number) => t("page", { number }));
  const numbers = pages.slice(0, MOST_PAGES_NAMED).join(", ") + (pages.length > MOST_PAGES_NAMED ? "…" : "");
  return [t("somePages", { numbers })];
}
