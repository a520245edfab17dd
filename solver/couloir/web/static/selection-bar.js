// What the line above the board offers while the Select tool is in hand.

import { copy, cut, pasteByButton } from "./clipboard.js";
import { button, byId, icon, make, t } from "./dom.js";
import { clearSelection, editSelection, pickUp, selectedArea } from "./selection.js";
import { AT_REST, look, store } from "./store.js";

export function selectionTip() {
  const { carried, filling } = store.view;
  const line = (words) => make("span", {}, t(words));
  if (carried || filling) return [line(carried ? "carryTip" : "fillTip"), button(t("cancel"), () => look(AT_REST))];
  if (!selectedArea()) return line("selectTip");
  const mirror = (axis) => command(axis, () => editSelection("flip", { axis }), "flip");
  return make(
    "div.selection-bar",
    {},
    command("move", () => pickUp()),
    command("copy", copy),
    command("cut", cut),
    command("paste", pasteByButton),
    command("fill", () => look({ filling: true, tab: "tiles" })),
    command("clear", clearSelection),
    ["horizontal", "vertical"].map(mirror),
  );
}

function command(name, action, caption = name) {
  const onclick = ({ detail: clicks }) => {
    if (clicks) byId("board").focus({ preventScroll: true }); // so that the keys go on working on the cells
    action();
  };
  return make("button", { onclick, title: t(name), "aria-label": t(name), "data-name": name }, icon(name), t(caption));
}
