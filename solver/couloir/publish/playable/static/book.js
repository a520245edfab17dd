// The book's cells and words. A cell is a number, as in the engine: from 0, down each column and along the strip.

const data = JSON.parse(document.getElementById("data").textContent);
const { book, table, reasons, server } = data;

const ROWS = book.rows.length;
const COLUMNS = book.columns.length;
const LAST_PAGE = book.firstPage + book.pages.length - 1;

const columnOf = (cell) => Math.floor(cell / ROWS); // along the whole strip
const rowOf = (cell) => cell % ROWS;
const pageOf = (cell) => book.firstPage + Math.floor(columnOf(cell) / COLUMNS);
const tileAt = (cell) => book.tiles[book.cells[cell]];
const address = (cell) => `${pageOf(cell)}:${book.columns[columnOf(cell) % COLUMNS]}${rowOf(cell) + 1}`;

/** The cell in this column of the strip and this row, or null. */
function cellAt(column, row) {
  const cell = column * ROWS + row;
  return row >= 0 && row < ROWS && cell >= 0 && cell < book.cells.length ? cell : null;
}

/** The cell with this address, or null. */
function cellNamed(text) {
  const [, page, letters, row] = /^(\d+):([A-Z]+)(\d+)$/.exec(text) ?? [];
  const column = book.columns.indexOf(letters);
  return column < 0 ? null : cellAt((page - book.firstPage) * COLUMNS + column, row - 1);
}

// ---- Which cell lies next to which in the picture. Whether a walker may go there is for the table to say.

const STRAIGHT = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const SLANTED = { upLeft: [-1, -1], upRight: [0, -1], downLeft: [-1, 1], downRight: [0, 1] };
const DIRECTIONS = book.hexagonal ? ["left", "right", ...Object.keys(SLANTED)] : Object.keys(STRAIGHT);

/** The next cell that way, or null. On hexagons the even rows sit half a cell to the right. */
function toward(cell, direction) {
  if (cell === null) return null;
  const [across, down] = STRAIGHT[direction] ?? SLANTED[direction];
  return cellAt(columnOf(cell) + across + (direction in SLANTED ? rowOf(cell) % 2 : 0), rowOf(cell) + down);
}

const neighbours = (cell) => DIRECTIONS.map((direction) => toward(cell, direction)).filter((each) => each !== null);

// ---- Words

/** A field that is a function gives its words in the form that the sentence asks for, as in base/nouns.py. */
const filled = (text, fields) =>
  text.replace(/\{(\w+)(?::([^{}]*))?\}/g, (whole, name, form = "") => {
    if (!Object.hasOwn(fields, name)) return whole;
    if (typeof fields[name] !== "function") return fields[name];
    const words = fields[name](form.toLowerCase());
    return form === form.toLowerCase() ? words : capitalised(words);
  });
const say = (key, fields = {}) => filled(data.words[key], fields);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const listed = (items) =>
  items.length < 2 ? items.join("") : say("and", { others: items.slice(0, -1).join(", "), last: items.at(-1) });

/** A count, in the units that an author writes. */
function amount(counter, count) {
  const units = Number((count / reasons.counters[counter].perUnit).toFixed(4));
  return String(units).replace(".", data.words.decimalPoint);
}

const amounts = (counter, cost, left) => ({
  cost: amount(counter, cost),
  left: amount(counter, left),
  counter: reasons.counters[counter].label,
});
