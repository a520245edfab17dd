// Asking the author before something of theirs is lost.

import { button, make, singly, t } from "./dom.js";

/**
 * Resolves to whether they agree. Esc is no, and so is Enter, since the focus starts on Cancel.
 * A `sudden` question may come while they are pressing keys, so it starts on no button.
 */
export function agrees(question, losses = [], { sudden = false } = {}) {
  const answer = (word) => singly(() => dialog.close(word));
  const list = losses.map((loss) => make("li", {}, loss));
  const dialog = make(
    "dialog.question",
    { role: "alertdialog", "aria-label": question },
    make(
      "form",
      { onsubmit: (event) => event.preventDefault() },
      make("h2", sudden ? { tabIndex: -1, autofocus: true } : {}, question),
      list.length > 0 && make("ul", {}, list),
      make("div.buttons", {}, button(t("cancel"), answer("")), button(t("goAhead"), answer("yes"), "button.primary")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => (dialog.remove(), resolve(dialog.returnValue === "yes"))));
}
