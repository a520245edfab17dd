// Starts the page. Each other module draws its own part whenever the store changes.

import "./palette.js";
import "./board.js";
import "./changes.js";
import "./files.js";
import "./findings.js";
import "./keyboard.js";
import "./pointer.js";
import "./settings.js";
import { byId, complain, press } from "./dom.js";
import { connect, listen } from "./server.js";
import { look, onChange, recall, reopen, store } from "./store.js";

const modes = byId("modes").querySelectorAll("button");

for (const each of modes) {
  each.onclick = () => {
    const address = new URL(location);
    address.searchParams.set("mode", each.dataset.mode);
    history.replaceState(null, "", address);
    look({ mode: each.dataset.mode, finding: null, corner: null });
    byId("board").focus({ preventScroll: true });
  };
}

onChange(({ view }) => {
  document.body.dataset.mode = view.mode;
  press(modes, "mode", view.mode);
});

byId("language").onclick = ({ currentTarget }) => reopen({ lang: currentTarget.value });
byId("show-keys").onclick = () => byId("keys-dialog").showModal();
for (const each of document.querySelectorAll("[data-close]")) each.onclick = () => each.closest("dialog").close();

const mode = new URL(location).searchParams.get("mode") === "play" ? "play" : "edit";
try {
  await connect(() => look({ tab: store.state.hasFile ? "check" : "tiles", ...recall("view"), mode }));
  listen();
} catch (error) {
  complain(error);
}
