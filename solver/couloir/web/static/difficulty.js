// Why a spread is as hard as it is: its score, its rank, and its hardest steps, which are numbered on the board.
//
// The words come with the picture, so the two are always about the same pages. They follow as the pages are turned.

import { byId, closer, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { showCell } from "./sight.js";
import { AT_REST, look, onChange, pagesName, spreadOf, store } from "./store.js";

const card = byId("difficulty");

export const showsDifficulty = () => store.view.hardStep !== null && store.view.tab === "check";

export function showDifficulty(page) {
  look({ ...AT_REST, page, hardStep: 0, finding: null, cursor: null, tab: "check" });
  byId("check-panel").scrollTop = 0;
  showCell();
}

onChange(({ view, drawn }) => {
  const told = showsDifficulty() && drawn?.difficulty;
  card.hidden = !told;
  const pages = told && pagesName(spreadOf(drawn.page));
  fill(card, [told, pages, view.hardStep], () => told && content(told, pages));
});

function content({ text, rank, parts, steps }, pages) {
  const close = closer(() => look({ hardStep: null }));
  return [
    make("h2", {}, t("difficultyOf", { pages, text }), close),
    make("p.help", {}, rank, " ", parts),
    steps.length > 0 && [make("h3", {}, t("hardestSteps")), make("ol.findings", {}, steps.map(step))],
  ];
}

function step({ cell, text }, index) {
  const onclick = () => (look({ hardStep: index }), showCell(cell));
  const properties = { onclick, "aria-pressed": index === store.view.hardStep, "data-name": `step ${index}` };
  const words = make("span", {}, make("span.address", {}, index + 1), text);
  return make("li", {}, make("button.finding", properties, words));
}
