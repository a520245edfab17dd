// What each tool does to a cell, and the line above the board that says so.

import { button, byId, make, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { applyFix, previewing } from "./findings.js";
import { editDrawn, heldByPreview } from "./marking.js";
import { drawsRectangles, pickCorner, removeRectangle } from "./rectangles.js";
import { drawRouteTo, pickForRoute, routeButtons, routeChoices } from "./route.js";
import { selectionTip } from "./selection-bar.js";
import { clearSelection, pickToSelect, selectedArea } from "./selection.js";
import { fresh } from "./server.js";
import { AT_REST, chosenFinding, look, onChange, placeOf, store, tileNamed } from "./store.js";

const LISTS = { require: "required", trap: "traps" }; // the tools that mark one cell at a time

let stroke = null;

export const marksOneCell = () => store.view.tool in LISTS;

/** Use the tool on a cell. What follows through `continueOn` is undone together with it. */
export function beginOn(cell) {
  const { tool, finding } = store.view;
  stroke = fresh();
  if (tool === "inspect")
    return look({ cursor: cell, finding: previewing() ? finding : null, hardStep: null, tab: "check" });
  if (heldByPreview(cell)) return;
  if (tool === "select") return pickToSelect(cell);
  if (tool === "route") return pickForRoute(cell, stroke);
  if (drawsRectangles()) return pickCorner(cell);
  if (marksOneCell()) editDrawn(tool, { cell });
  continueOn(cell);
}

export function continueOn(cell) {
  const { tool, tile, finding } = store.view;
  if (tool !== "inspect" && heldByPreview(cell)) return;
  if (tool === "paint") editDrawn("paint", { cells: [cell], tile, stroke });
  if (tool === "route") drawRouteTo(cell, stroke);
  look({ cursor: cell, finding: tool === "inspect" && previewing() ? finding : null });
}

/** Take from a cell what the tool puts there, and nothing else. */
export function erase(cell) {
  const { tool } = store.view;
  if (heldByPreview(cell)) return;
  if (tool === "select") clearSelection();
  else if (drawsRectangles()) removeRectangle(cell);
  else if (marksOneCell()) editDrawn("drop", { list: LISTS[tool], value: cell });
  else editDrawn("paint", { cells: [cell], tile: store.vocabulary.eraser });
}

export function choose(tool) {
  const tab = { paint: "tiles", inspect: "check" }[tool] ?? store.view.tab;
  const finding = tool === "inspect" && previewing() ? store.view.finding : null;
  const tile = tileNamed(store.view.tile)?.name ?? store.vocabulary.eraser;
  const selection = tool === store.view.tool ? store.view.selection : null;
  look({ ...AT_REST, tool, tab, finding, tile, selection });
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

onChange(({ view }) => {
  press(toolButtons, "tool", view.tool);
  byId("show-statuses").checked = view.statuses;
  byId("show-route").value = view.route;
  const finding = chosenFinding();
  const route = view.tool === "route" && routeChoices();
  const selecting = [Boolean(selectedArea()), Boolean(view.carried), view.filling];
  const inputs = [view.tool, view.tile, view.corner, finding && [finding.kind, view.finding], route, selecting];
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
  if (view.tool === "select") return selectionTip();
  return route ? routeButtons(route) : line(`${view.tool}Tip`, { tile: tileNamed(view.tile)?.label });
}
