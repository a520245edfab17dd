// What each tool does to a cell, and the line above the board that says so.

import { button, byId, make, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { applyFix } from "./findings.js";
import { edit, fresh } from "./server.js";
import { chosenFinding, look, onChange, store, tileNamed } from "./store.js";

const RECTANGLES = { room: "rooms", lock: "locks" };

let stroke = null;

export const drawsRectangles = () => store.view.tool in RECTANGLES;

/** Use the tool on a cell. What follows through `continueOn` is undone together with it. */
export function beginOn(cell) {
  const { tool, corner } = store.view;
  stroke = fresh();
  if (tool === "inspect") return look({ cursor: cell, finding: null, tab: "check" });
  if (drawsRectangles()) return corner ? closeRectangle(cell) : look({ cursor: cell, corner: cell, finding: null });
  if (tool === "require") edit("require", { cell });
  continueOn(cell);
}

export function continueOn(cell) {
  const { tool, tile } = store.view;
  if (tool === "paint") edit("paint", { cells: [cell], tile, stroke });
  if (tool === "route") edit("extend-route", { cells: [cell], stroke });
  look({ cursor: cell, finding: null });
}

export function closeRectangle(opposite) {
  edit("rectangle", { list: RECTANGLES[store.view.tool], corner: store.view.corner, opposite });
  look({ cursor: opposite, corner: null });
}

export function choose(tool) {
  const tab = { paint: "tiles", inspect: "check" }[tool] ?? store.view.tab;
  look({ tool, tab, corner: null, finding: null, tile: tileNamed(store.view.tile)?.name ?? store.vocabulary.eraser });
}

const toolButtons = byId("tools").querySelectorAll("button");
for (const each of toolButtons) each.onclick = () => choose(each.dataset.tool);
byId("show-statuses").onchange = ({ target }) => look({ statuses: target.checked });
byId("show-route").onchange = ({ target }) => look({ route: target.value });

onChange(({ state, view }) => {
  press(toolButtons, "tool", view.tool);
  byId("show-statuses").checked = view.statuses;
  byId("show-route").value = view.route;
  const finding = view.mode === "edit" && chosenFinding();
  const route = view.tool === "route" && [
    state.book.route.length > 0,
    state.book.route.slice(0, -1).includes(view.cursor) && view.cursor,
  ];
  const inputs = [view.mode, view.tool, view.tile, view.corner, finding && [finding.kind, view.finding], route];
  byId("tip").className = finding?.kind === "fix" ? "previewing" : "";
  fill(byId("tip"), inputs, () => tip(view, finding, route));
});

function tip(view, finding, route) {
  const line = (...words) => make("span", {}, t(...words));
  const close = () => button(t("close"), () => look({ finding: null }));
  if (view.mode === "play") return line("playTip");
  if (finding?.kind === "fix")
    return [line("previewing"), button(t("apply"), () => applyFix(view.finding), "button.primary"), close()];
  if (finding?.kind === "fork") return [line("forkKey"), close()];
  if (view.corner) return line("cornerTip");
  const [drawn, cutAt] = route || [];
  if (!drawn) return line(`${view.tool}Tip`, { tile: tileNamed(view.tile)?.label });
  return [
    button(t("stepBack"), () => edit("cut-route")),
    cutAt && button(t("cutRoute", { cell: cutAt }), () => edit("cut-route", { cell: cutAt })),
    button(t("clearRoute"), () => edit("clear-route")),
  ];
}
