"""What the page is told of an import."""

from collections.abc import Iterator

from couloir.base.book import column_name
from couloir.base.i18n import language
from couloir.formats.scanning.drafting import unseen_rules
from couloir.rules.rulebook import load_rulebook
from couloir.web.importing.folder import ImportFolder
from couloir.web.importing.record import BookPage, Record
from couloir.web.importing.worker_steps import source_of
from couloir.web.summary import Json


def told(folder: ImportFolder, record: Record) -> Json:
    numbers = {page.grid.key: page.number for page in record.pages}
    rulebook = load_rulebook(tuple(record.packs))
    return {
        "scans": [
            {
                "key": scan.key,
                "file": scan.name,
                "label": str(source_of(folder, scan)),
                "pixels": scan.pixels,
                "searched": scan.searched,
                "grids": [{"key": grid.key, "nodes": grid.nodes, "page": numbers.get(grid.key)} for grid in scan.grids],
            }
            for scan in record.scans
        ],
        "size": record.size,
        "columns": [column_name(number) for number in range(1, max(record.size, default=0) + 1)],
        "firstPage": record.first_page,
        "packs": record.packs,
        "compared": record.is_compared,
        "doubts": [
            {"key": doubt.key, "kind": doubt.kind, "grid": doubt.grid, "text": doubt.messages[language()]}
            for doubt in record.open_doubts()
        ],
        "groups": [group._asdict() for group in record.groups()],
        "printedRules": [
            {"rule": rule, "label": rulebook.tile_label(rule), "grid": page.grid.key, "on": on}
            for rule, page, on in printed_rules(record)
        ],
    }


def printed_rules(record: Record) -> Iterator[tuple[str, BookPage, bool]]:
    """Each local rule that may be printed as words, with its page and whether the user has said that it is."""
    pages = record.pages
    for rule, numbers in unseen_rules(record.book()).items() if pages else ():
        yield from (
            (rule, page, page.grid.key in record.rules.get(rule, [])) for page in pages if page.number in numbers
        )
