// Naming the pictures. A group is known by a cell that it holds, since the server may make the groups anew.

import { button, byId, make, picture, speak, t } from "./dom.js";
import { fill } from "./fill.js";
import { change } from "./import-server.js";
import { bestMatch, showTiles } from "./tile-list.js";
import { look, onChange, store, tileNamed } from "./store.js";

const MEMBERS = 16; // that are shown at first
const MORE_MEMBERS = 96;

const search = byId("search");

let extra = 0; // members that are shown beyond those

const isUnnamed = ({ tile }) => !tile;

function current() {
  const { groups } = store.state;
  return groups.find(({ cells }) => cells.includes(store.view.cell)) ?? groups.find(isUnnamed) ?? groups[0];
}

const strays = () => store.view.strays.filter((cell) => current().cells.includes(cell));

function showGroup(cell) {
  extra = 0;
  look({ cell, strays: [] });
  byId("group").scrollIntoView({ block: "nearest" });
}

/** The next picture comes only once the name is kept, and until then no other is taken. */
async function name(tile, { detail: clicks = 0 } = {}) {
  if (clicks > 1 || store.waiting || !current()) return;
  const [group, picked] = [current(), strays()];
  const rest = group.cells.find((cell) => !picked.includes(cell));
  look({ cell: rest ?? group.cells[0] });
  if (!(await change("name", { tile, cells: picked.length ? picked : group.cells }))) return;
  search.value = "";
  speak(tileNamed(tile).label);
  const { groups } = store.state;
  const next = groups.slice(groups.indexOf(current())).find(isUnnamed) ?? groups.find(isUnnamed);
  showGroup(picked.length && rest ? rest : (next ?? group).cells[0]);
}

async function split() {
  const cells = strays();
  if (await change("split", { cells })) showGroup(cells[0]);
}

onChange(({ state, view }) => {
  if (view.step !== "pictures") return;
  const group = current();
  showTiles(name, group?.tile ?? null);
  const empty = () => make("p.tip", {}, t("noPictures"));
  fill(byId("group"), [group, state.groups.indexOf(group), state.groups.length, view.strays, extra], () =>
    group ? details(group) : empty(),
  );
  byId("groups").hidden = !group;
  byId("all-named").hidden = state.groups.some(isUnnamed);
  fill(byId("group-list"), [state.stamp], () => state.groups.map(entry));
  for (const [index, each] of [...byId("group-list").children].entries())
    each.setAttribute("aria-pressed", state.groups[index] === group);
});

const cellPicture = (cell) => make("img", { loading: "lazy", alt: "", src: `/api/import/cells/${cell}.jpg` });

function addressOf(cell) {
  const [key, row, column] = cell.split("-");
  const { page } = store.state.scans.flatMap(({ grids }) => grids).find((grid) => grid.key === key);
  return `${page}:${store.state.columns[column]}${Number(row) + 1}`;
}

function tileName(tile) {
  return tile ? [picture(tileNamed(tile).icon), tileNamed(tile).label] : t("unnamed");
}

function details(group) {
  const { groups } = store.state;
  const [typical, ...others] = group.cells;
  const [members, picked] = [others.toReversed().slice(0, MEMBERS + extra), strays()];
  const more = () => ((extra += MORE_MEMBERS), look({}));
  return [
    make(
      "div.typical",
      {},
      cellPicture(typical),
      make(
        "div",
        {},
        make("h2", {}, t("pictureOf", { number: groups.indexOf(group) + 1, total: groups.length })),
        make("p.named", {}, tileName(group.tile)),
        make("p.help", {}, t("cellCount", { count: group.cells.length, cell: addressOf(typical) })),
        make("p.help", {}, t(picked.length ? "strayTip" : "nameTip")),
      ),
    ),
    members.length > 0 && [
      make("h3", {}, t("leastTypical")),
      make("div.members", {}, members.map(member)),
      make(
        "div.buttons",
        {},
        make("button", { onclick: split, disabled: !picked.length, "data-name": "split" }, t("splitOff")),
        members.length < others.length && button(t("showMore"), more),
      ),
    ],
  ];
}

function member(cell) {
  const picked = strays().includes(cell);
  const onclick = () =>
    look({ cell: current().cells[0], strays: picked ? strays().filter((each) => each !== cell) : [...strays(), cell] });
  return make("button", { onclick, "aria-pressed": picked, "data-name": cell }, cellPicture(cell), addressOf(cell));
}

function entry({ tile, cells }) {
  const properties = { onclick: () => showGroup(cells[0]), "data-name": cells[0], "data-named": Boolean(tile) };
  const label = tile ? tileNamed(tile).label : "?";
  return make("button", properties, cellPicture(cells[0]), make("b", {}, label), make("small", {}, cells.length));
}

byId("to-finish").onclick = () => look({ step: "finish" });

search.onkeydown = (event) => {
  if (event.key === "Enter" && bestMatch()) name(bestMatch().name);
};

// A letter starts a search from anywhere.
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  const isLetter = key.length === 1 && key !== " " && !(ctrlKey || metaKey || altKey);
  if (isLetter && store.view.step === "pictures" && !document.querySelector("dialog[open]")) search.focus();
});
