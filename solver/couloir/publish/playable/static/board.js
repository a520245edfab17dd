// The picture: a page or a spread between the nearest columns of its neighbours, and the walk over it.
// It shows what is printed and what the reader has done, and never whether a cell is safe.

const CELL = 100; // in the units of publish/drawing/scene.py
const GAP = 16; // between two pages
const MARGIN = 34; // for the row numbers and column letters
const SMALLEST_SCALE = 0.2; // pixels to the unit; a page that would be smaller scrolls instead
const ROOMY_SCALE = 0.44;

const view = { page: pageOf(table.start), pages: [], pencil: false, cursor: null, hint: null };
const drawn = new Map(); // the element of each cell
let drawnFor = "";

const byId = (id) => document.getElementById(id);

/** An element. Children that are strings become text, never markup. */
function filledIn(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const make = (tag, attributes = {}, ...children) => filledIn(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  filledIn(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (id, ...children) => byId(id).replaceChildren(...children.flat(Infinity).filter(Boolean));

/** For this many pages, and this many columns of their neighbours. */
const widthOf = (pages, edges) =>
  (pages * COLUMNS + edges) * CELL + (pages + edges - 1) * GAP + book.stagger + MARGIN + 6;
const HEIGHT = book.rows.at(-1) + book.rows[0] + MARGIN + 4;

function centre(cell) {
  const [first] = drawn.keys();
  const across = (columnOf(cell) - columnOf(first) + 0.5) * CELL + (pageOf(cell) - pageOf(first)) * GAP;
  return [MARGIN + across + (rowOf(cell) % 2) * book.stagger, MARGIN + book.rows[rowOf(cell)]];
}

const scaleIn = (frame, width) => Math.min(frame.offsetWidth / width, frame.offsetHeight / HEIGHT, 1);
const placed = (cell) => `translate(${centre(cell)})`;
const outline = (cell, look) => shape("polygon", { points: book.outline, transform: placed(cell), class: look });

/** Choose the pages, and draw their cells if they are not the ones that are there. */
function layOut() {
  const [one, two] = [1, 2].map((pages) => scaleIn(byId("board").parentNode, widthOf(pages, 2)));
  const left = view.page - (view.page % 2);
  const spread = [left, left + 1].filter((page) => page >= book.firstPage && page <= LAST_PAGE);
  view.pages = two >= Math.min(ROOMY_SCALE, 0.8 * one) ? spread : [view.page];
  if (drawnFor === `${view.pages}`) return;
  drawnFor = `${view.pages}`;
  drawn.clear();
  const first = Math.max(0, (view.pages[0] - book.firstPage) * COLUMNS - 1) * ROWS;
  const end = Math.min(book.cells.length, ((view.pages.at(-1) - book.firstPage + 1) * COLUMNS + 1) * ROWS);
  const [grounds, labels] = [[], []];
  drawn.set(first, null); // the others are placed from it
  for (let cell = first; cell < end; cell++) {
    const [x, y] = centre(cell);
    const isBeyond = !view.pages.includes(pageOf(cell));
    const parts = [
      shape("title", {}, `${address(cell)} ${tileAt(cell).label}`),
      shape("polygon", { points: book.outline }),
    ];
    const attributes = { "data-cell": address(cell), transform: placed(cell), class: isBeyond ? "beyond" : "" };
    drawn.set(cell, shape("g", attributes, parts, shape("use", { href: `#tile-${book.cells[cell]}` })));
    grounds.push(outline(cell, `${tileAt(cell).solid ? "solid" : ""} ${attributes.class}`));
    const heading = isBeyond ? address(cell).slice(0, -1) : book.columns[columnOf(cell) % COLUMNS];
    if (rowOf(cell) === 0) labels.push(shape("text", { x, y: MARGIN - 8 }, heading));
    if (cell < first + ROWS)
      labels.push(shape("text", { x: centre(first)[0] - CELL / 2 - MARGIN / 2, y: y + 9 }, `${rowOf(cell) + 1}`));
  }
  refill("grounds", grounds);
  refill("labels", labels);
  refill("cells", [...drawn.values()]);
}

function drawBoard() {
  const width = widthOf(view.pages.length, (view.pages[0] > book.firstPage) + (view.pages.at(-1) < LAST_PAGE));
  const scale = Math.max(SMALLEST_SCALE, scaleIn(byId("board"), width));
  const size = { width: Math.floor(width * scale), height: Math.floor(HEIGHT * scale) };
  filledIn(byId("picture"), { viewBox: `0 0 ${width} ${HEIGHT}`, ...size }, []);

  const { places, failure, crossed } = game;
  const removed = new Set(removedIn(here().board.fluents));
  for (const [cell, element] of drawn) element.classList.toggle("gone", removed.has(cell));

  const lines = { near: new Set(), far: new Set() };
  places.forEach(({ cell }, at) => {
    const from = places[at - 1]?.cell;
    if (!drawn.has(cell)) return;
    if (!drawn.has(from)) lines.near.add(`M${centre(cell)}h0`);
    else lines[neighbours(cell).includes(from) ? "near" : "far"].add(`M${centre(from)}L${centre(cell)}`);
  });
  refill(
    "trail",
    Object.entries(lines).map(([look, each]) => shape("path", { d: [...each].join(""), class: look })),
  );

  const each = (cells, draw) => [...new Set(cells)].filter((cell) => drawn.has(cell)).map(draw);
  const trodden = new Set(places.map(({ cell }) => cell));
  const blamed = failure?.dies ? failure.causes.flatMap(({ cells }) => cells) : [];
  refill(
    "marks",
    each(removed, (cell) => !trodden.has(cell) && shape("use", { href: "#struck", transform: placed(cell) })),
    each(crossed, (cell) =>
      shape("path", { d: "M-33-33L33 33M-33 33L33-33", transform: placed(cell), class: "cross" }),
    ),
    each(blamed, (cell) => cell !== failure.cell && cell !== here().cell && outline(cell, "cause")),
    each([failure?.cell], (cell) => outline(cell, failure.dies ? "fatal" : "refused")),
    each([view.hint?.level === 3 && view.hint.cell], (cell) => outline(cell, "hinted")),
    each([here().cell], (cell) => shape("circle", { id: "walker", r: 45, transform: placed(cell) })),
    each([view.pencil && view.cursor], (cell) => outline(cell, "cursor")),
  );
}

/** On a page that is too large for the screen, scroll to a cell. */
function keepInSight(cell) {
  const [frame, box] = [byId("board"), drawn.get(cell)?.getBoundingClientRect()];
  if (!box) return;
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  const beyond = (low, high, from, to) =>
    Math.min(0, low - 2 * box.width - from) + Math.max(0, high + 2 * box.width - to);
  frame.scrollBy(beyond(box.left, box.right, left, right), beyond(box.top, box.bottom, top, bottom));
}
