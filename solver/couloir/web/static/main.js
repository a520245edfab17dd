// Starts the page. Each other module draws its own part whenever the store changes.

import "./palette.js";
import "./beside.js";
import "./board.js";
import "./changes.js";
import "./difficulty.js";
import "./files.js";
import "./findings.js";
import "./keyboard.js";
import "./pointer.js";
import "./settings.js";
import { byId, complain } from "./dom.js";
import { openGeneratorIfAsked } from "./generating.js";
import { connect, listen, settled } from "./server.js";
import { look, recall, reopen, store } from "./store.js";

byId("play").onclick = () => settled().then(() => reopen({ mode: "play" }), complain);
byId("language").onclick = ({ currentTarget }) => reopen({ lang: currentTarget.value });
byId("show-keys").onclick = () => byId("keys-dialog").showModal();
for (const each of document.querySelectorAll("[data-close]")) each.onclick = () => each.closest("dialog").close();

try {
  await connect(() => look({ tab: store.state.hasFile ? "check" : "tiles", ...recall("view") }));
  openGeneratorIfAsked();
  listen();
} catch (error) {
  complain(error);
}
