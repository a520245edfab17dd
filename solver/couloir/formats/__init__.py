"""Reading and writing books."""

from pathlib import Path

from couloir.asp.rulebook import load_rulebook
from couloir.book import Book, Cell, Origin, Rectangle

MOST_FILE_BYTES = 64_000_000


def load(path: str | Path, *, draft: bool = False) -> Book:
    return parse(Path(path).read_text(), folder=Path(path).parent)


def parse(text: str, *, folder: Path | None = None) -> Book:
    lines: dict[str, list[str]] = {}
    pages: dict[int, list[list[str]]] = {}
    local = []
    page = 0
    for line in text.splitlines():
        words = line.partition("//")[0].split()
        if not words:
            continue
        if words[0] == "rule:":
            local.append((page, words[1]))
        elif words[0].endswith(":"):
            lines.setdefault(words[0][:-1], []).extend(words[1:])
        elif words[0] == "page":
            page = int(words[1])
        else:
            pages.setdefault(page, []).append(words)
    house = tuple(lines.get("rules", ()))
    names = load_rulebook(house, folder).spellings

    def pairs(key: str) -> tuple[tuple[str, str], ...]:
        return tuple((each.split("=")[0], each.split("=")[1]) for each in lines.get(key, ()))

    def rectangle(text: str) -> Rectangle:
        first, _dash, second = text.partition("-")
        corner = Cell.parse(first)
        return Rectangle(corner, Cell.parse(second if ":" in second else f"{corner.page}:{second}") if second else corner)

    return Book(
        min(pages),
        tuple(tuple(tuple(names[word] for word in row) for row in pages[number]) for number in sorted(pages)),
        title=" ".join(lines.get("title", ())),
        readings=pairs("reading"),
        settings=pairs("set"),
        house_rules=house,
        local_rules=tuple(local),
        rooms=tuple(map(rectangle, lines.get("room", ()))),
        locks=tuple(map(rectangle, lines.get("lock", ()))),
        required=tuple(map(Cell.parse, lines.get("require", ()))),
        route=tuple(None if word == "..." else Cell.parse(word) for word in lines.get("route", ())),
        origin=Origin("", folder),
    )
