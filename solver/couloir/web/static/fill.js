// Rebuilding a part of the page. News comes at any moment, and a browser drops a click whose button is replaced
// between press and release, so a part that is being pressed or typed in waits its turn.

import { byId, present } from "./dom.js";
import { update } from "./store.js";

const filledFrom = new WeakMap();

let pressed = null;
let overdue = false;

/** Rebuild an element's content if `inputs` have changed. Controls are recognised by their data-name. */
export function fill(element, inputs, build) {
  const signature = JSON.stringify(inputs);
  if (filledFrom.get(element) === signature) return;
  const active = element.contains(document.activeElement) ? document.activeElement : null;
  if (element.contains(pressed) || active?.dataset.typed) return void (overdue = true);
  filledFrom.set(element, signature);
  const unfolded = [...element.querySelectorAll("details[open] > summary")];
  const selection = active?.type === "text" && [active.selectionStart, active.selectionEnd];
  element.replaceChildren(...present([build()]));
  const twinOf = ({ dataset }) =>
    [...element.querySelectorAll("[data-name]")].find((each) => each.dataset.name === dataset.name);
  for (const summary of unfolded.map(twinOf)) if (summary) summary.parentNode.open = true;
  if (!active) return;
  const twin = twinOf(active);
  (twin && !twin.disabled ? twin : byId("board"))?.focus({ preventScroll: true });
  if (twin && selection) twin.setSelectionRange(...selection);
}

/** After the click or the change that follows the present event. */
const catchUp = () =>
  setTimeout(() => {
    if (!overdue) return;
    overdue = false;
    update();
  });

function release() {
  if (!pressed) return;
  pressed = null;
  catchUp();
}

const on = (type, listener) => window.addEventListener(type, listener, { capture: true });

on("pointerdown", ({ target }) => (pressed = target.closest("button, label, summary")));
on("keydown", ({ key, target }) => key === " " && (pressed = target.closest("button, [type=checkbox], summary")));
on("keyup", ({ key }) => key === " " && release());
// The last three stand in for a release that goes to a menu, a list or another window.
for (const type of ["pointerup", "pointercancel", "contextmenu", "input"]) on(type, release);
window.addEventListener("blur", release);
on("focusout", catchUp);
