// The column beside the scans: the questions about the pages, and what holds for the whole book.

import { button, byId, make, singly, t } from "./dom.js";
import { fill } from "./fill.js";
import { scanWith, showScan } from "./import-gallery.js";
import { leaveOut, turnScan } from "./import-scan.js";
import { change, chooseFiles } from "./import-server.js";
import { agrees } from "./question.js";
import { look, onChange, store } from "./store.js";

const form = byId("whole-book");

let shown = {}; // what the form was last filled with, so that news does not overwrite what is being typed

onChange(({ state }) => {
  const [rows = "", columns = ""] = state.size;
  const values = { rows, columns, first: state.firstPage, pack: state.packs[0] ?? "" };
  for (const [name, value] of Object.entries(values)) if (shown[name] !== value) form[name].value = value;
  shown = values;
  byId("to-pictures").disabled = !state.groups.length;
  fill(
    byId("doubts"),
    [state.stamp],
    () => state.doubts.length > 0 && [make("h2", {}, t("doubts")), make("ul.findings", {}, state.doubts.map(doubt))],
  );
});

function doubt({ key, kind, grid, text }) {
  const scan = scanWith(grid);
  const { page } = scan.grids.find((each) => each.key === grid);
  const answer = (words, action) => button(words, singly(action));
  const dismiss = (words) => answer(t(words), () => change("answer", { doubt: key }));
  const dropOrKeep = () => [answer(t("leaveOut", { number: page }), () => leaveOut(scan, grid)), dismiss("answerKeep")];
  const answers = {
    missing: () => [answer(t("addMissing"), () => chooseFiles(scan)), dismiss("answerMissing")],
    "missing-after": () => dismiss("answerMissing"),
    turned: () => [answer(t("turn"), () => turnScan(scan)), dismiss("answerRight")],
    doubled: dropOrKeep,
    strange: dropOrKeep,
  };
  // A page that seems to be missing may be on the scan beside this one, with a grid that was not found.
  const side = { missing: -1, "missing-after": 1 }[kind] ?? 0;
  const beside = store.state.scans[store.state.scans.indexOf(scan) + side];
  const suspect = beside?.grids.length === 0 ? beside : scan;
  const show = answer(t("showPage"), () => showScan(suspect));
  const buttons = make("div.buttons", {}, show, answers[kind]?.() ?? dismiss("answerRight"));
  return make("li.doubt", { "data-kind": kind }, make("p", {}, text), buttons);
}

const hasNames = () => store.state.groups.some(({ tile }) => tile);
const hasGrids = () => store.state.scans.some(({ grids }) => grids.length);

form.onsubmit = async (event) => {
  event.preventDefault();
  if (hasGrids() && !(await agrees(t("resizeQuestion")))) return;
  change("resize", { rows: form.rows.valueAsNumber, columns: form.columns.valueAsNumber });
};
form.first.onchange = () => form.first.reportValidity() && change("first-page", { page: form.first.valueAsNumber });
form.first.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), form.first.blur());
form.pack.onchange = () => change("packs", { packs: [form.pack.value].filter(Boolean) });

byId("add-files").onclick = () => chooseFiles();
byId("turn-all").onclick = async () => {
  if (!hasNames() || (await agrees(t("turnAllQuestion")))) change("turn", { quarters: 1 });
};
byId("to-pictures").onclick = () => (look({ step: "pictures" }), scrollTo(0, 0));
