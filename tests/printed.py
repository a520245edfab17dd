"""Printing a book with made-up art, and spoiling its pages as a scanner or a phone would. All of it is seeded.

This shares no code with the product's own drawings, so that `import` is tried on pages that it knows nothing of.
"""

import zlib
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image

WIDTH, HEIGHT = 1240, 1754  # A5 at about 210 dots to the inch
SIDE = 240  # of a tile's drawing
FONT = cv2.FONT_HERSHEY_SIMPLEX
# Each of these is drawn as the other tile, but for one spot. In the flagship, the last three are rare.
LOOK_ALIKES = {"troll": "goblin", "lava": "rubble", "titan": "dwarf", "boss": "imp", "mirror": "gem"}
TWO_DRAWINGS = ("moss", "floor", "wolf")


@dataclass(frozen=True)
class Layout:
    art: str = "colour"  # or "ink", "tinted" on one of four grounds, or "painted" all over
    line: int = 2  # the width of the lines between cells
    outline: int = 5
    gap: int = 0
    labels: bool = False
    frame: bool = False
    shift: int = 35  # of the grid, away from the spine
    tall: float = 1.0  # a cell's height over its width
    paper: tuple = (255, 255, 255)
    spot: float = 0.08  # the width of what sets a look-alike apart, in cells


LAYOUTS = {
    "ruled": Layout(frame=True),
    "labelled": Layout("ink", line=1, outline=3, labels=True, tall=1.2, paper=(205, 232, 244)),
    "touching": Layout("painted", line=0, outline=0, frame=True),
    "tinted": Layout("tinted", line=0, outline=0, shift=0),
    "spaced": Layout("tinted", line=0, outline=0, gap=12, paper=(225, 240, 245)),
    "bare": Layout(line=0, outline=0, frame=True),
}


def _dice(*words):
    return np.random.default_rng(zlib.crc32(repr(words).encode()))


def _colour(dice, low, high):
    return tuple(int(level) for level in dice.integers(low, high, 3))


@cache
def drawing(tile, art, variant=0, spot=0.08):
    """A tile's picture, on white if the art has no ground of its own."""
    if tile in LOOK_ALIKES:
        picture = drawing(LOOK_ALIKES[tile], art).copy()
        x, y = (int(place) for place in _dice(tile).uniform(0.25, 0.75, 2) * SIDE)
        is_dark = picture[y - 6 : y + 6, x - 6 : x + 6].mean() < 140
        return cv2.circle(
            picture, (x, y), round(spot * SIDE / 2), (255,) * 3 if is_dark else (20,) * 3, -1, cv2.LINE_AA
        )
    dice = _dice(tile, art, variant)
    picture = np.full((SIDE, SIDE, 3), 255, np.uint8)
    if art == "tinted":
        picture[:] = [(200, 230, 200), (200, 205, 245), (240, 220, 195), (190, 235, 240)][dice.integers(4)]
    if art == "painted":
        grain = cv2.resize(dice.normal(0, 12, (12, 12)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        picture[:] = np.clip(grain[..., None] + _colour(dice, 110, 235), 0, 255)
    if tile.isdigit():
        return cv2.putText(picture, tile, (75, 165), FONT, 4, (30, 30, 30), 10, cv2.LINE_AA)
    for _shape in range(0 if tile == "." else 5):
        colour = (25, 25, 25) if art == "ink" else _colour(dice, 0, 190)
        points = dice.integers(35, SIDE - 35, (4, 2)).astype(np.int32)
        if dice.random() < 0.4:
            centre, axes = dice.integers(90, SIDE - 90, 2).tolist(), dice.integers(15, 58, 2).tolist()
            cv2.ellipse(
                picture, centre, axes, dice.uniform(0, 180), 0, 360, colour, 6 if art == "ink" else -1, cv2.LINE_AA
            )
        elif art == "ink" or dice.random() < 0.4:
            cv2.polylines(picture, [points], False, colour, 6, cv2.LINE_AA)
        else:
            cv2.fillPoly(picture, [points], colour, cv2.LINE_AA)
    return picture


@cache
def _cell(tile, layout, variant, width, height):
    picture = drawing(tile, layout.art, variant, layout.spot)
    if layout.labels:
        picture = cv2.copyMakeBorder(picture, 0, 48, 0, 0, cv2.BORDER_REPLICATE)
        label = LOOK_ALIKES.get(tile, tile).strip(".")  # so that the label gives no look-alike away
        left = (SIDE - cv2.getTextSize(label, FONT, 1.1, 2)[0][0]) // 2
        cv2.putText(picture, label, (left, SIDE + 14), FONT, 1.1, (30, 30, 30), 2, cv2.LINE_AA)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def _text(sheet, words, x, y, scale=1.0):
    cv2.putText(sheet, words, (x, y), FONT, scale, (40, 40, 40), 2, cv2.LINE_AA)


def page(book, number, layout):
    sheet = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
    width = int(min(960 / book.columns, 1250 / book.rows / layout.tall))
    height = int(width * layout.tall)
    left = (WIDTH - width * book.columns) // 2 + (layout.shift if number % 2 else -layout.shift)
    top, gap = 280, layout.gap
    for row, tiles in enumerate(book.pages[number - book.first_page]):
        for column, tile in enumerate(tiles):
            variant = int(_dice(number, row, column).integers(2)) if tile in TWO_DRAWINGS else 0
            x, y = left + column * width, top + row * height
            picture = _cell(tile, layout, variant, width - gap, height - gap)
            sheet[y + gap // 2 :, x + gap // 2 :][: height - gap, : width - gap] = picture
    right, bottom = left + book.columns * width, top + book.rows * height
    if layout.line:
        for x in range(left, right, width):
            sheet[top:bottom, x - layout.line // 2 :][:, : layout.line] = 70
        for y in range(top, bottom, height):
            sheet[y - layout.line // 2 :, left:right][: layout.line] = 70
    if layout.outline:
        cv2.rectangle(sheet, (left, top), (right, bottom), (20, 20, 20), layout.outline)
    if layout.frame:
        cv2.rectangle(sheet, (45, 60), (WIDTH - 45, HEIGHT - 60), (40, 60, 110), 6)
        cv2.rectangle(sheet, (62, 77), (WIDTH - 62, HEIGHT - 77), (40, 60, 110), 2)
    _text(sheet, f"The halls of level {number // 10 + 1}", left + 60, 200, 2)
    _text(sheet, "Tread softly, and count the wolves before you go on.", left, bottom + 80, 0.9)
    _text(sheet, str(number), WIDTH - 170 if number % 2 else 110, HEIGHT - 110, 1.4)
    return _on_paper(sheet, layout)


def prose(layout):
    """A page with no grid."""
    sheet = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
    words = ["the", "walker", "goes", "down", "a", "corridor", "where", "nothing", "sleeps", "for", "long"]
    for line in range(26):
        _text(sheet, " ".join(_dice(line).choice(words, 10)), 120, 220 + 52 * line)
    return _on_paper(sheet, layout)


def _on_paper(sheet, layout):
    return cv2.multiply(sheet, (*layout.paper, 0), scale=1 / 255)


def pages(book, layout, spoil=None, seed=0, *, spreads=False):
    """Each page or spread in turn. `spoil` is `scanned` or `photographed`, and then the back shows through."""
    waiting = []
    for number in book.page_numbers:
        sheet = page(book, number, layout)
        back = number - 1 if number % 2 == 0 else number + 1
        if spoil and back in book.page_numbers:
            ghost = cv2.blur(page(book, back, layout)[:, ::-1], (7, 7))
            sheet = cv2.multiply(sheet, cv2.convertScaleAbs(ghost, alpha=0.07, beta=0.93 * 255), scale=1 / 255)
        waiting.append(sheet)
        if not spreads or number % 2 or number == book.last_page:
            image, waiting = np.hstack(waiting), []
            yield spoil(image, _dice(seed, number)) if spoil else image


def scanned(sheet, dice):
    """Askew, off centre, a little soft and grainy."""
    height, width = sheet.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), dice.uniform(-2, 2), dice.uniform(0.99, 1.01))
    turn[:, 2] += dice.uniform(-12, 12, 2)
    image = cv2.warpAffine(sheet, turn, (width, height), borderValue=(235, 235, 235))
    return _grainy(cv2.GaussianBlur(image, (0, 0), dice.uniform(0.6, 1.2)) * np.float32(dice.uniform(0.92, 1)), dice, 4)


def photographed(sheet, dice):
    """On a table, at an angle, curled at one side, unevenly lit, and with the edge of a shadow across it."""
    height, width = sheet.shape[:2]
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = 0.06 + 0.88 * corners + dice.uniform(-0.05, 0.05, (4, 2))
    steps = np.dstack(np.meshgrid(np.linspace(0, 1, width // 8), np.linspace(0, 1, height // 8)))
    x, y = cv2.split(cv2.perspectiveTransform(steps, cv2.getPerspectiveTransform(np.float32(seen), corners)))
    side = dice.choice([-1, 1])
    bend = np.clip(0.5 + side * (x - 0.5), 0, 1.1) ** 3 * dice.uniform(0.3, 1)
    source = np.dstack([(x + side * 0.03 * bend) * width, (y + bend * (0.012 + 0.04 * (y - 0.5))) * height])
    source = cv2.resize(source.astype(np.float32), (width, height))
    image = cv2.remap(sheet, source, None, cv2.INTER_LINEAR, borderValue=(60, 85, 120))
    angle = dice.uniform(0, 2 * np.pi)
    beyond = (x - dice.uniform(0.2, 0.8)) * np.cos(angle) + (y - dice.uniform(0.2, 0.8)) * np.sin(angle)
    shadow = 1 - dice.uniform(0, 0.3) * (1 + np.tanh(beyond / 0.04)) / 2
    light = shadow * (1 - 0.15 * bend) * (0.95 - 0.3 * ((x - dice.random()) ** 2 + (y - dice.random()) ** 2) / 2)
    light = cv2.resize((light[..., None] * dice.uniform(0.88, 1, 3)).astype(np.float32), (width, height))
    return _grainy(cv2.GaussianBlur(image, (0, 0), dice.uniform(0.7, 1.7)) * light, dice, 5)


def _grainy(image, dice, grain):
    patch = dice.standard_normal((331, 317, 3), np.float32) * grain
    noise = np.tile(patch, (len(image) // 331 + 1, image.shape[1] // 317 + 1, 1))[: len(image), : image.shape[1]]
    return cv2.add(image, noise, dtype=cv2.CV_8U)


def save_images(images, folder):
    folder.mkdir(exist_ok=True)
    for number, image in enumerate(images, 1):
        (folder / f"scan {number}.jpg").write_bytes(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 80])[1])
    return folder


def save_pdf(images, path):
    first, *others = (Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB)) for image in images)
    first.save(path, save_all=True, append_images=others, resolution=210, quality=92)
    return path


def wrong_cells(book, groups):
    """Those that would be misread if each group were named after its first cell."""
    return [cell for cells in groups for cell in cells if book.tile(cell) != book.tile(cells[0])]
