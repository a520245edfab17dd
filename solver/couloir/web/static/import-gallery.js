// Every scan in small, with the grids that were found on it.

import { byId, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { mesh, scanView } from "./scan-view.js";
import { look, onChange, pagesName, store } from "./store.js";

const gallery = byId("gallery");

export const openScan = () => store.state.scans.find(({ key }) => key === store.view.scan);

export const scanWith = (grid) => store.state.scans.find(({ grids }) => grids.some(({ key }) => key === grid));

export const meshes = ({ grids }) => grids.map(({ nodes, page }) => mesh(nodes, page ? "" : "left-out"));

export function showScan({ key }) {
  look({ scan: key });
  byId("one-scan").scrollIntoView({ block: "nearest" });
}

/** Back among the others, at the place of the one that was open. */
export function showGallery() {
  const { scan } = store.view;
  look({ scan: null });
  gallery.querySelector(`[data-name="${scan}"]`)?.focus();
}

/** What the scan is in the book. */
export function standing({ grids, searched }) {
  const pages = grids.map(({ page }) => page).filter(Boolean);
  if (pages.length) return pagesName(pages.length > 1 ? [pages[0], pages.at(-1)] : pages);
  return searched ? t(grids.length ? "leftOut" : "noGrid") : "…";
}

onChange(({ state, view }) => {
  gallery.hidden = Boolean(openScan());
  if (gallery.hidden || view.step !== "pages") return;
  const hasGrids = state.scans.some(({ grids, searched }) => grids.length || !searched);
  fill(gallery, [state.stamp], () => [
    make("p.tip", {}, t(hasGrids ? "galleryTip" : "noGrids")),
    make("div.thumbnails", {}, state.scans.map(thumbnail)),
  ]);
});

function thumbnail(scan) {
  const inDoubt = store.state.doubts.some(({ grid }) => scan.grids.some(({ key }) => key === grid));
  const properties = { onclick: () => showScan(scan), title: scan.label, "data-name": scan.key };
  return make(
    scan.grids.some(({ page }) => page) ? "button" : "button.unused",
    properties,
    scan.pixels.length ? scanView(scan, { nodes: scan.grids[0]?.nodes, small: true }, meshes(scan)) : make("i.scan"),
    make("b", {}, standing(scan)),
    make("small", {}, scan.label),
    inDoubt && make("span.count", {}, "?"),
  );
}
