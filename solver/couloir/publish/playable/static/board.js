// The picture: a page or a spread between the nearest columns of its neighbours, and the walk over it.
// It shows what is printed and what the reader has done, and never whether a cell is safe.

const CELL = 100; // in the units of publish/drawing/scene.py
const GAP = 18; // on each side of a page, for the spine or the outer edge
const MARGIN = 34; // for the row numbers and column letters
const CAPTION = { size: 12, room: 27 }; // pixels, for the words under the spine and the outer edge
const SMALLEST_SCALE = 0.2; // pixels to the unit; a page that would be smaller scrolls instead
const ROOMY_SCALE = 0.44;

const view = {
  page: pageOf(table.start),
  pages: [],
  isSpread: null, // whether the reader wants a spread or one page; until they say, the screen's size decides
  tool: null, // "pencil" or "inspect", with which a tap picks a cell and the arrows move the cursor
  cursor: table.start,
  hint: null,
};
const drawn = new Map(); // the element of each cell
let drawnFor = "";

/** For this many pages, and this many columns of their neighbours. */
const widthOf = (pages, edges) => (pages * COLUMNS + edges) * CELL + (pages + 1) * GAP + book.stagger + MARGIN + 2;
const HEIGHT = book.rows.at(-1) + book.rows[0] + MARGIN + 4;

function centre(cell) {
  const [first] = drawn.keys();
  const across = (columnOf(cell) - columnOf(first) + 0.5) * CELL + (pageOf(cell) - view.pages[0] + 1) * GAP;
  return [MARGIN + across + (rowOf(cell) % 2) * book.stagger, MARGIN + book.rows[rowOf(cell)]];
}

const scaleIn = (frame, width) => Math.min(frame.offsetWidth / width, (frame.offsetHeight - CAPTION.room) / HEIGHT, 1);
const placed = (cell) => `translate(${centre(cell)})`;
const outline = (cell, look) => shape("polygon", { points: book.outline, transform: placed(cell), class: look });

const isPage = (page) => page >= book.firstPage && page <= LAST_PAGE;
const spreadOf = (page) => [page - (page % 2), page - (page % 2) + 1].filter(isPage);
const seamAfter = (page) => (page % 2 ? "outerEdge" : "spine");
const pairFrom = (page) => say(page % 2 ? "leaf" : "spread", { first: page, last: page + 1 });

/** Choose the pages, and draw their cells if they are not the ones that are there. */
function layOut() {
  const [one, two] = [1, 2].map((pages) => scaleIn(byId("board").parentNode, widthOf(pages, 2)));
  view.pages = (view.isSpread ?? two >= Math.min(ROOMY_SCALE, 0.8 * one)) ? spreadOf(view.page) : [view.page];
  if (drawnFor === `${view.pages}`) return;
  drawnFor = `${view.pages}`;
  if (!view.pages.includes(pageOf(view.cursor))) view.cursor += (view.page - pageOf(view.cursor)) * COLUMNS * ROWS;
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
    if (cell < first + ROWS) labels.push(shape("text", { x: MARGIN / 2, y: y + 9 }, `${rowOf(cell) + 1}`));
  }
  refill("grounds", grounds);
  refill("labels", labels);
  refill("cells", [...drawn.values()]);
}

/** The spine or the outer edge on each side of the open pages, with its name and the two pages that it joins. */
function drawSeams(width, scale) {
  const reach = book.hexagonal ? 0.29 * CELL : CELL / 2; // half the side of a cell
  const seam = (page) => {
    const [beside, column, side] = page < view.pages[0] ? [page + 1, 0, -1] : [page, COLUMNS - 1, 1];
    const cells = book.rows.map((_, row) => cellAt((beside - book.firstPage) * COLUMNS + column, row));
    const middles = cells.map(centre).map(([x, y]) => [x + (side * (CELL + GAP)) / 2, y]);
    const points = middles.flatMap(([x, y]) => [`${x},${y - reach}`, `${x},${y + reach}`]).join(" ");
    const lines = [say(seamAfter(page)), ...(isPage(page) && isPage(page + 1) ? [pairFrom(page)] : [])];
    const size = CAPTION.size / scale;
    const half = 0.24 * size * Math.max(...lines.map(({ length }) => length));
    const x = Math.max(half, Math.min(width - half, middles.at(-1)[0]));
    return [
      shape("polyline", { points, class: seamAfter(page) }),
      lines.map((text, at) => shape("text", { x, y: HEIGHT + (at + 0.9) * size, "font-size": size }, text)),
    ];
  };
  refill(
    "seams",
    [view.pages[0] - 1, ...view.pages].map((page) => shape("g", {}, seam(page))),
  );
}

const openWidth = () => widthOf(view.pages.length, isPage(view.pages[0] - 1) + isPage(view.pages.at(-1) + 1));

/** The pixels of height that the picture would take, were it as wide as the screen allows. */
const wantedHeight = () => HEIGHT * Math.min(byId("board").offsetWidth / openWidth(), 1) + CAPTION.room;

function drawBoard() {
  const width = openWidth();
  const scale = Math.max(SMALLEST_SCALE, scaleIn(byId("board"), width));
  const height = HEIGHT + CAPTION.room / scale;
  const size = { width: Math.floor(width * scale), height: Math.floor(height * scale) };
  filledIn(byId("picture"), { viewBox: `0 0 ${width} ${height}`, ...size }, []);
  byId("labels").setAttribute("font-size", Math.min(MARGIN + 4, Math.max(27, SMALLEST_TEXT / scale)));
  drawFaces(scale);
  drawSeams(width, scale);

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
  const each = (cells, draw) => [...new Set(cells)].filter((cell) => drawn.has(cell)).map(draw);
  const ring = (cell, attributes) => shape("circle", { r: 45, transform: placed(cell), ...attributes });
  refill(
    "trail",
    Object.entries(lines).map(([look, each]) => shape("path", { d: [...each].join(""), class: look })),
    each(standing() === "walking" ? landings() : [], (cell) => ring(cell, { class: "landing" })),
    each([here().cell], (cell) => ring(cell, { id: "walker" })),
  );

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
    each([view.tool && view.cursor], (cell) => outline(cell, "cursor")),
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
