// What each tool does to a cell, and the line above the board that says so.

import { button, byId, make, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { applyFix, previewing } from "./findings.js";
import { editDrawn, heldByPreview } from "./marking.js";
import { drawsRectangles, pickCorner, removeRectangle } from "./rectangles.js";
import { edit, fresh } from "./server.js";
import { chosenFinding, look, onChange, placeOf, store, tileNamed } from "./store.js";

const LISTS = { require: "required", trap: "traps" }; // the tools that mark one cell at a time

let stroke = null;

export const marksOneCell = () => store.view.tool in LISTS;

/** Use the tool on a cell. What follows through `continueOn` is undone together with it. */
export function beginOn(cell) {
  const { tool, finding } = store.view;
  stroke = fresh();
  if (tool === "inspect") return look({ cursor: cell, finding: previewing() ? finding : null, tab: "check" });
  if (heldByPreview(cell)) return;
  if (drawsRectangles()) return pickCorner(cell);
  if (marksOneCell()) editDrawn(tool, { cell });
  continueOn(cell);
}

export function continueOn(cell) {
  const { tool, tile, finding } = store.view;
  if (tool !== "inspect" && heldByPreview(cell)) return;
  if (tool === "paint") editDrawn("paint", { cells: [cell], tile, stroke });
  if (tool === "route") editDrawn("extend-route", { cells: [cell], stroke });
  look({ cursor: cell, finding: tool === "inspect" && previewing() ? finding : null });
}

/** Take from a cell what the tool puts there, and nothing else. */
export function erase(cell) {
  const { tool } = store.view;
  if (heldByPreview(cell)) return;
  if (drawsRectangles()) removeRectangle(cell);
  else if (marksOneCell()) editDrawn("drop", { list: LISTS[tool], value: cell });
  else editDrawn("paint", { cells: [cell], tile: store.vocabulary.eraser });
}

export function choose(tool) {
  const tab = { paint: "tiles", inspect: "check" }[tool] ?? store.view.tab;
  const finding = tool === "inspect" && previewing() ? store.view.finding : null;
  look({ tool, tab, corner: null, finding, tile: tileNamed(store.view.tile)?.name ?? store.vocabulary.eraser });
}

const toolButtons = byId("tools").querySelectorAll("button");
for (const each of toolButtons) {
  each.onclick = ({ detail: clicks }) => {
    choose(each.dataset.tool);
    if (clicks) byId("board").focus({ preventScroll: true }); // so that Enter and Delete use the tool
  };
}
byId("show-statuses").onchange = ({ target }) => look({ statuses: target.checked });
byId("show-route").onchange = ({ target }) => look({ route: target.value });

onChange(({ state, view }) => {
  press(toolButtons, "tool", view.tool);
  byId("show-statuses").checked = view.statuses;
  byId("show-route").value = view.route;
  const finding = chosenFinding();
  const route = view.tool === "route" && [
    state.book.route.length > 0,
    state.book.route.slice(0, -1).includes(view.cursor) && view.cursor,
  ];
  const inputs = [view.tool, view.tile, view.corner, finding && [finding.kind, view.finding], route];
  byId("tip").className = finding?.kind === "fix" ? "previewing" : "";
  fill(byId("tip"), inputs, () => tip(view, finding, route));
});

function tip(view, finding, route) {
  const line = (...words) => make("span", {}, t(...words));
  const close = () => button(t("close"), () => look({ finding: null }));
  if (finding?.kind === "fix")
    return [line("previewing"), button(t("apply"), () => applyFix(view.finding), "button.primary"), close()];
  if (finding?.kind === "fork") return [line("forkKey"), close()];
  if (placeOf(view.corner))
    return [line(`${view.tool}Corner`, { cell: view.corner }), button(t("cancel"), () => look({ corner: null }))];
  const [drawn, cutAt] = route || [];
  if (!drawn) return line(`${view.tool}Tip`, { tile: tileNamed(view.tile)?.label });
  return [
    button(t("stepBack"), () => edit("cut-route")),
    cutAt && button(t("cutRoute", { cell: cutAt }), () => edit("cut-route", { cell: cutAt })),
    button(t("clearRoute"), () => edit("clear-route")),
  ];
}
