// Why the cursor's cell has its status, with the cells that cause it lit up on the board.

import { button, byId, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { latest } from "./server.js";
import { currentAnalysis, look, onChange, pageOf, placeOf, shownPages, store, update } from "./store.js";

const askWhy = latest(
  "why",
  (why) => update({ why }),
  () => update({ why: null }),
);

function current() {
  const { why, view } = store;
  return why && why.cell === view.cursor && why.analysis === currentAnalysis()?.name ? why : null;
}

export function litCells() {
  const why = store.view.tool === "inspect" && current();
  return why ? [...new Set(why.causes.flatMap((cause) => cause.cells))].filter((cell) => cell !== why.cell) : [];
}

/** A chain of causes. A cell on another page gets a button that turns to it. */
export function chain(causes) {
  const far = (cells) => cells.filter((cell) => !shownPages().includes(pageOf(cell)));
  const link = (page) => button(t("page", { number: page }), () => look({ page }), "button.link");
  const entry = ({ text, cells }) =>
    make(
      "li",
      {},
      text,
      [...new Set(far(cells).map(pageOf))].slice(0, 4).map((page) => [" ", link(page)]),
    );
  return make("ol.chain", {}, causes.map(entry));
}

onChange(({ view }) => {
  const analysis = currentAnalysis();
  const cell = view.mode === "edit" && ["inspect", "paint"].includes(view.tool) && placeOf(view.cursor) && view.cursor;
  if (cell && analysis?.letters && view.tab === "check")
    askWhy({ cell, analysis: analysis.name, onRoute: analysis.verdict?.route.includes(cell) || false });
  const why = cell ? current() : null;
  byId("why").hidden = !cell;
  fill(byId("why"), [cell, why, shownPages()], () => [
    make(
      "h2",
      {},
      make("span.address", {}, cell),
      why && make("span.status", {}, make(`i.swatch.${why.status}`), t(why.status)),
    ),
    why && chain(why.causes),
    why?.later.length > 0 && [make("h3", {}, t("later")), chain(why.later)],
    why?.also.length > 0 && [make("h3", {}, t("also")), chain(why.also)],
  ]);
});
