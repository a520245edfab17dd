// Starts the import's page, and draws its frame: the steps, and the banners that tell how the work goes.

import "./import-finish.js";
import "./import-gallery.js";
import "./import-pages.js";
import "./import-pictures.js";
import "./import-scan.js";
import { button, byId, make, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { addFiles, change, chooseFiles, listen } from "./import-server.js";
import { agrees } from "./question.js";
import { look, onChange, recall, reopen, store } from "./store.js";
import { onDrop } from "./uploads.js";

const AT_FIRST = { step: "pages", scan: null, cell: null, strays: [] };
const stepButtons = byId("steps").querySelectorAll("button");

store.view = { ...AT_FIRST, ...recall("view", "import") };

for (const each of stepButtons) each.onclick = () => look({ step: each.dataset.step, scan: null });
byId("choose").onclick = () => chooseFiles();
byId("to-editor").onclick = ({ currentTarget }) => reopen({ mode: "edit", book: currentTarget.value });
byId("language").onclick = ({ currentTarget }) => reopen({ lang: currentTarget.value, book: byId("to-editor").value });
byId("start-again").onclick = async () => {
  if ((await agrees(t("startAgainQuestion"))) && (await change("start-again"))) look(AT_FIRST);
};
onDrop(addFiles);

onChange(({ state, view, offline, lockedOut }) => {
  const step = state.scans.length ? view.step : "files";
  for (const part of document.querySelectorAll("main")) part.hidden = part.dataset.step !== step;
  byId("steps").hidden = byId("start-again").hidden = step === "files";
  press(stepButtons, "step", step);
  const unnamed = state.groups.filter(({ tile }) => !tile).length;
  byId("doubt-count").textContent = state.doubts.length || "";
  byId("unnamed-count").textContent = unnamed || "";

  const { progress, failure } = state.work ?? {};
  const working = Boolean(state.work) && !failure && !offline;
  byId("progress").hidden = !working;
  byId("progress").querySelector("p").textContent = progress || t("working");
  fill(byId("banners"), [offline, lockedOut, failure], () => [
    offline && banner(t(lockedOut ? "lockedOut" : "importOffline")),
    failure &&
      banner(
        [t("halted"), make("code", {}, failure)],
        button(t("retry"), () => change("retry")),
      ),
  ]);
});

byId("progress").querySelector("button").onclick = () => change("stop");

const banner = (words, ...buttons) => make("div.banner", {}, make("p", {}, words), buttons);

listen((reason) => {
  byId("refusal").textContent = reason;
  byId("refusal").hidden = !reason;
});
