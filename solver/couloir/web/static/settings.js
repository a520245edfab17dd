// The Book tab: the title, the pages, and the lines that go with them.

import { button, byId, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { edit } from "./server.js";
import { look, onChange, pageOf, shownPages } from "./store.js";

let sent = 0; // grows with each change that is sent, so that a refused one gives way to the book's own value

onChange(({ state, vocabulary, view, waiting }) => {
  if (view.tab !== "book" || waiting) return;
  const { book } = state;
  fill(byId("book-panel"), [{ ...book, route: null }, state.rules, shownPages(), sent], () => [
    make(
      "section",
      {},
      field(t("title"), { value: book.title }, (title) => change("title", { title })),
    ),
    pages(book, shownPages()),
    section(
      "localRules",
      vocabulary.localRules.map((rule) => localRule(book, rule)),
    ),
    section(
      "readings",
      vocabulary.readings.map((each) => reading(book, each)),
    ),
    section("houseRules", [
      ...packs(book, vocabulary.packs),
      ...vocabulary.parameters.map((each) => parameter(book, each)),
    ]),
    ["rooms", "locks", "required"].map((list) =>
      section(
        list,
        book[list].map((value) => chip(list, value)),
      ),
    ),
  ]);
});

function change(name, fields) {
  sent++;
  edit(name, fields);
}

const section = (heading, content) => content.length > 0 && make("section", {}, make("h2", {}, t(heading)), content);

function field(label, properties, onValue, tag = "label.field") {
  const oninput = ({ target }) => (target.dataset.typed = "yes");
  const onchange = ({ target }) => (delete target.dataset.typed, onValue(target.value));
  return make(tag, {}, label, make("input", { "data-name": label, oninput, onchange, ...properties }));
}

function choice(label, values, value, onValue) {
  const options = values.map((each) => make("option", {}, each));
  return make(
    "label.row",
    {},
    label,
    make("select", { "data-name": label, value, onchange: ({ target }) => onValue(target.value) }, options),
  );
}

function tick(label, checked, onTick, disabled = false) {
  const onchange = ({ target }) => onTick(target.checked);
  return make(
    "label.tick",
    {},
    make("input", { type: "checkbox", "data-name": `tick ${label}`, checked, disabled, onchange }),
    label,
  );
}

function pages(book, shown) {
  const size = { rows: book.rows, columns: book.columns.length };
  const side = (name) =>
    field(
      t(name),
      { type: "number", min: 1, value: size[name] },
      (value) => change("resize", { ...size, [name]: Number(value) }),
      "label",
    );
  const insert = (page, count) => () => (edit("insert-pages", { page, count }), look({ page }));
  return section("pages", [
    make(
      "div.buttons.wide",
      {},
      button(t("addPage"), insert(book.last + 1, 1)),
      button(t("insertBefore", { number: shown[0] }), insert(shown[0], 1)),
      button(t("insertSpread", { number: shown.at(-1) }), insert(shown.at(-1) + 1, 2)),
      book.last > book.first &&
        shown.map((page) => button(t("removePage", { number: page }), () => edit("remove-pages", { page }))),
    ),
    make("p.help", {}, t("parity")),
    make("div.fields", {}, side("rows"), side("columns")),
  ]);
}

function localRule(book, { name, label, help }) {
  const [page] = shownPages();
  const on = book.localRules.some(([where, rule]) => rule === name && where >> 1 === page >> 1);
  return [tick(label, on, (on) => change("local-rule", { page, name, on })), help && make("p.help", {}, help)];
}

function reading(book, { name, values, help }) {
  const value = book.readings[name] ?? values[0];
  const said = help[values.indexOf(value)];
  const control = choice(name, values, value, (value) => change("reading", { name, value }));
  control.title = values
    .map((each, index) => help[index] && `${each}: ${help[index]}`)
    .filter(Boolean)
    .join("\n");
  return [control, said && make("p.help", {}, said)];
}

function packs(book, shipped) {
  const toggle = (name) => (on) =>
    change("packs", { packs: shipped.filter((each) => (each === name ? on : book.packs.includes(each))) });
  const own = book.packs.filter((name) => !shipped.includes(name));
  return [
    ...shipped.map((name) => tick(name, book.packs.includes(name), toggle(name))),
    ...own.map((name) => tick(name, true, null, true)),
  ];
}

function parameter(book, { name, words, numeric, default: usual }) {
  const set = (value) => change("setting", { name, value: value === usual ? "" : value });
  if (!numeric) return choice(name, words, book.settings[name] ?? usual, set);
  return field(name, { value: book.settings[name] ?? "", placeholder: usual }, set, "label.row");
}

function chip(list, value) {
  const remove = make(
    "button",
    { onclick: () => edit("drop", { list, value }), "aria-label": t("remove", { what: value }) },
    "×",
  );
  return make(
    "span.chip",
    {},
    button(value, () => look({ page: pageOf(value) })),
    remove,
  );
}
