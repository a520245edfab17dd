// The last step: what is still open, the rules that are printed as words, and the way into the editor.

import { button, byId, complain, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { scanWith } from "./import-gallery.js";
import { change } from "./import-server.js";
import { agrees } from "./question.js";
import { ask } from "./request.js";
import { scanView } from "./scan-view.js";
import { forget, look, onChange, reopen, store } from "./store.js";

onChange(({ state, view, waiting }) => {
  if (view.step !== "finish") return;
  const pages = state.scans.flatMap(({ grids }) => grids.map(({ page }) => page)).filter(Boolean);
  byId("open-book").disabled = !pages.length || !state.compared || state.doubts.length > 0 || waiting > 0;
  fill(byId("outcome"), [state.stamp], () => outcome(state, pages));
});

function outcome({ size: [rows, columns], doubts, groups, printedRules }, pages) {
  const unnamed = groups.filter(({ tile }) => !tile).length;
  const show = (step) => button(t("showPage"), () => look({ step, scan: null }));
  const left = (words, count, step) =>
    count > 0 && make("div.doubt", {}, make("p", {}, t(words, { count })), show(step));
  if (!pages.length) return make("p", {}, t("noPictures"));
  return [
    make("h2", {}, t("pagesRead", { first: pages[0], last: pages.at(-1), rows, columns })),
    make("p", {}, t("checkNumbers")),
    left("doubtsLeft", doubts.length, "pages"),
    left("unnamedLeft", unnamed, "pictures"),
    printedRules.length > 0 && [make("p", {}, t("printedRules")), printedRules.map(printedRule)],
  ];
}

function printedRule({ rule, label, grid, on }) {
  const scan = scanWith(grid);
  const { nodes, page } = scan.grids.find(({ key }) => key === grid);
  const onchange = ({ target }) => change("local-rule", { rule, grid, on: target.checked });
  const box = make("input", { type: "checkbox", checked: on, onchange, "data-name": `${rule} ${grid}` });
  const words = t("printedRule", { number: page, rule: label });
  return make("div.printed", {}, make("label.tick", {}, box, words), scanView(scan, { nodes }));
}

byId("open-book").onclick = async () => {
  try {
    const { unsaved } = await ask("unsaved", undefined, { session: "scratch" });
    if (unsaved && !(await agrees(t("replaceScratch")))) return;
    forget((await ask("finish", { stamp: store.state.stamp })).key);
    reopen({ mode: "edit", book: "scratch" });
  } catch (error) {
    complain(error);
  }
};
