// Each tile as a cell shows it, in units of a hundred to the cell. Its name keeps a size that can be read.

const SMALLEST_TEXT = 10; // pixels
const NARROWEST = 0.72; // to which a long name is squeezed
const NAME = { smallest: 19, largest: 36 };
const FACE = book.hexagonal
  ? { room: 84, baseline: 33, top: -43, alone: 66 }
  : { room: 95, baseline: 43, top: -46, alone: 74 };

let facesFor = 0;

const emblem = (tile, size, y = 0) =>
  shape("use", { href: `#emblem-${book.tiles.indexOf(tile)}`, transform: `translate(0 ${y})scale(${size / 100})` });

/** The picture over its name; or a larger picture alone, if no name that can be read will fit. */
function faceOf(tile, scale) {
  if (tile.nameWidth === null) return emblem(tile, 62);
  const least = SMALLEST_TEXT / scale;
  const size = Math.max(least, Math.min(NAME.smallest, FACE.room / tile.nameWidth));
  const width = size * tile.nameWidth;
  if (size > NAME.largest || width * NARROWEST > FACE.room) return emblem(tile, FACE.alone);
  const squeezed = width > FACE.room ? { textLength: FACE.room, lengthAdjust: "spacingAndGlyphs" } : {};
  const height = FACE.baseline - 0.8 * size - FACE.top;
  return [
    emblem(tile, height, FACE.top + height / 2),
    shape("text", { y: FACE.baseline, "font-size": size, class: "name", ...squeezed }, tile.caption),
  ];
}

/** Define the faces for a picture with so many pixels to the unit. */
function drawFaces(scale) {
  if (facesFor === scale) return;
  facesFor = scale;
  refill(
    "faces",
    book.tiles.map((tile, index) => shape("g", { id: `tile-${index}` }, faceOf(tile, scale))),
  );
}
