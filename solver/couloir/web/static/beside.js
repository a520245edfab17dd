// A page of an imported book beside its scan, on which the cursor's cell is marked.

import { byId, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { cellOutline, scanView } from "./scan-view.js";
import { look, onChange, pageOf, placeOf, showsScan, store } from "./store.js";

const [pane, box] = [byId("beside"), byId("show-scan")];

box.onchange = () => look({ scan: box.checked });

onChange(({ drawn, view }) => {
  box.parentNode.hidden = !drawn?.scan;
  box.checked = view.scan;
  pane.hidden = !showsScan();
  if (pane.hidden) return;
  fill(pane, [drawn.scan, drawn.page, view.wholeScan], () => content(drawn, view.wholeScan));
  markCursor(drawn, view.cursor);
});

function content({ scan, page }, whole) {
  if (!scan.key) return make("p.help", {}, t("noScan"));
  const onclick = () => look({ wholeScan: !whole });
  const words = { title: t("wholeScan"), "aria-label": t("scanOf", { number: page }), "data-name": "scan" };
  return make("button", { onclick, ...words }, scanView(scan, { nodes: scan.nodes, close: !whole }));
}

function markCursor({ scan: { nodes }, page }, cursor) {
  pane.querySelector(".spot")?.remove();
  if (!nodes || !placeOf(cursor) || pageOf(cursor) !== page) return;
  const [row, column] = [placeOf(cursor).y, placeOf(cursor).x % store.state.book.columns.length];
  if (nodes[row + 1]?.[column + 1]) pane.querySelector("g")?.append(cellOutline(nodes, row, column, "spot"));
}
