"""A certificate's book.lp: the book's facts, and then every rule file in force."""

from dataclasses import replace
from typing import NamedTuple, Self

from couloir.base.book import Book
from couloir.proof.manifest import house_digest
from couloir.rules.facts import Strip, book_facts
from couloir.rules.rulebook import rulebook_of

PROGRAM, CERTIFICATE, CHECKER = "book.lp", "certificate.json", "check.py"
HEADER = "% A couloir book and its rules, for check.py."
STRICT = "every_passage_counts."
_HOUSE = "% house rules:"
_RULES = "\n% ==== The rules in force\n"


class BookProgram(NamedTuple):
    facts: str
    rules: str

    @classmethod
    def of(cls, book: Book, strict: bool) -> Self:
        """Only what decides the routes gets in, so a new title or another file format gives the same program."""
        rulebook, strip = rulebook_of(book), Strip.of(book)
        readings = rulebook.readings_of(book)
        # Choosing a default changes nothing, unless a house rule looks at the choice itself.
        if not any("chosen_reading" in file.text for file in rulebook.house):
            readings = {name: value for name, value in readings.items() if value != rulebook.readings[name][0]}
        chosen = tuple(sorted(readings.items()))
        rooms = sorted({tuple(strip.inside(room)) for room in book.rooms})
        packs = sorted(file.name for file in rulebook.house if file.is_shipped)
        lines = [
            f"{HEADER} Cells are numbered from 0: down each column, then along the pages.",
            " ".join([_HOUSE, *packs, house_digest(book)]),
            book_facts(replace(book, readings=chosen), rulebook).rstrip(),
            *(" ".join(f"declared_room({index},{cell})." for cell in room) for index, room in enumerate(rooms, 1)),
            *[STRICT] * strict,
        ]
        # An author's file name is left out, since it could end the comment that held it.
        rules = [
            f"\n% ---- {file.name if file.is_shipped else 'A house rule'}\n#program base.\n{_trimmed(file.text)}\n"
            for file in rulebook.files
        ]
        # The last file may end among its causes, where a rule that a sceptic appended would do nothing.
        return cls("\n".join(lines) + "\n", "".join(rules) + "\n#program base.\n")

    @classmethod
    def read(cls, text: str) -> Self:
        facts, _mark, rules = text.partition(_RULES)
        return cls(facts, rules)

    @property
    def text(self) -> str:
        return self.facts + _RULES + self.rules

    @property
    def house(self) -> list[str]:
        """The line that names the rule packs, and has a hash of the author's own files."""
        return [line for line in self.facts.split("\n") if line.startswith(_HOUSE)]

    @property
    def statements(self) -> set[str]:
        """The facts, in whatever order and however they are laid out."""
        lines = [line for line in self.facts.split("\n") if not line.startswith("% ")]
        return {fact for line in lines for fact in line.split()}


def _trimmed(text: str) -> str:
    """Without the spaces that end a line, which an editor may drop."""
    return "\n".join(line.rstrip() for line in text.strip().split("\n"))
