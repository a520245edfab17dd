// One scan at full size, with what can be done to it.

import { button, byId, icon, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { addGrid, handles } from "./import-corners.js";
import { meshes, openScan, showGallery, standing } from "./import-gallery.js";
import { change, chooseFiles } from "./import-server.js";
import { agrees } from "./question.js";
import { scanView } from "./scan-view.js";
import { look, onChange, store } from "./store.js";

/** A grid that is not square can only be turned over. */
export const turnScan = ({ key }) =>
  change("turn", { scan: key, quarters: new Set(store.state.size).size > 1 ? 2 : 1 });

export const leaveOut = (scan, grid, on = true) => change("leave-out", { scan: scan.key, grid, on });

onChange(({ state, waiting }) => {
  const scan = openScan();
  byId("one-scan").hidden = !scan;
  if (!scan) return;
  const place = state.scans.indexOf(scan);
  const neighbours = [state.scans[place - 1], state.scans[place + 1]];
  fill(byId("scan-head"), [scan, neighbours], () => head(scan, neighbours));
  byId("scan-tip").textContent = t(waiting ? "oneMoment" : scan.grids.length ? "cornersTip" : "noGridTip");
  byId("scan-tip").hidden = !scan.searched;
  const view = () => scanView(scan, { nodes: scan.grids[0]?.nodes }, meshes(scan), handles(scan));
  fill(byId("scan-picture"), [scan], () => scan.pixels.length > 0 && view());
  fill(byId("scan-commands"), [scan, neighbours], () => commands(scan, neighbours));
});

function head(scan, [before, after]) {
  const step = (to, name, side) => {
    const properties = { onclick: () => look({ scan: to.key }), disabled: !to, title: t(name), "data-name": name };
    return make("button.quiet", { ...properties, "aria-label": t(name) }, icon(side));
  };
  return [
    button(t("allPages"), showGallery),
    make("h2", {}, standing(scan), " ", make("small", {}, scan.label)),
    step(before, "previous", "left"),
    step(after, "next", "right"),
  ];
}

function commands(scan, [before, after]) {
  const shift = (words, by) => button(t(words), () => change("shift", { scan: scan.key, by }));
  const remove = async () => {
    if (await agrees(t("removeFileQuestion", { name: scan.file }))) change("remove-file", { scan: scan.key });
  };
  return [
    scan.grids.length > 0 && button(t("turn"), () => turnScan(scan)),
    scan.grids.map(({ key, page }) =>
      button(page ? t("leaveOut", { number: page }) : t("putBack"), () => leaveOut(scan, key, Boolean(page))),
    ),
    scan.searched && button(t("addGrid"), () => addGrid(scan), scan.grids.length ? "button" : "button.primary"),
    before && shift("moveEarlier", -1),
    after && shift("moveLater", 1),
    button(t("addBefore"), () => chooseFiles(scan)),
    button(t("removeFile"), remove),
  ];
}
