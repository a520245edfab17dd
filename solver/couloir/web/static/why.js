// Why the cursor's cell has its status, with the cells that cause it lit up on the board.

import { button, byId, closer, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { previewing } from "./findings.js";
import { latest } from "./server.js";
import { currentAnalysis, look, onChange, pageOf, placeOf, shownPages, store, update } from "./store.js";

const askWhy = latest(
  "why",
  (why) => update({ why }),
  () => update({ why: null }),
);

let shownFor = null;

/** During a preview, the question is about the board on the screen: the one that this fix would leave. */
const previewedFix = () => (previewing() ? store.view.finding.index : null);

function current() {
  const { why, view } = store;
  const sameBoard = why && why.analysis === currentAnalysis()?.name && why.fix === previewedFix();
  return sameBoard && why.cell === view.cursor ? why : null;
}

export function litCells() {
  const why = store.view.tool === "inspect" && current();
  return why ? [...new Set(why.causes.flatMap((cause) => cause.cells))].filter((cell) => cell !== why.cell) : [];
}

/** A chain of causes. A cell on another page gets a button that turns to it. */
function chain(causes) {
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
  const cell = ["inspect", "paint"].includes(view.tool) && placeOf(view.cursor) && view.cursor;
  if (cell && analysis?.letters && view.tab === "check") {
    // The server does not read `known`. It makes this a new question when a route has been found.
    const known = previewing() ? analysis.previewed : analysis.verdict?.route.includes(cell) || false;
    askWhy({ cell, analysis: analysis.name, finding: previewedFix(), known });
  }
  const why = cell ? current() : null;
  byId("why").hidden = !cell;
  fill(byId("why"), [cell, why, shownPages(), previewing()], () => [
    make(
      "h2",
      {},
      make("span.address", {}, cell),
      why && make("span.status", {}, make(`i.swatch.${why.status}`), t(why.status)),
      previewing() && make("small", {}, t("withFix")),
      closer(() => look({ cursor: null })),
    ),
    why && chain(why.causes),
    why?.later.length > 0 && [make("h3", {}, t("later")), chain(why.later)],
    why?.also.length > 0 && [make("h3", {}, t("also")), chain(why.also)],
  ]);
  if (cell && cell !== shownFor) byId("check-panel").scrollTop = 0;
  shownFor = cell;
});
