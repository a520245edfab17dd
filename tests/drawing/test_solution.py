import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import couloir

HARD = Path(__file__).parents[2] / "instances" / "hard.book"
# Two cells of the route look deadly, each under a rule of its own, and the turning to the Torch is false.
BUSY = """
page 2
entrance shadow moss ghost exit
wall     torch  wall wall  wall
moss     moss   wall wall  mage
"""


def notes(book, tmp_path, solution):
    page = couloir.render(book, tmp_path / "out.html", solution=solution, legend=False).path.read_text(encoding="utf-8")
    assert 'id="solution-2"' in page
    return re.findall(r'<b class="tag">\d+</b> ([^<]*)', page)


def test_the_key_steps_are_a_few_of_all_the_notes_and_maps_have_none(tmp_path):
    book = couloir.parse(BUSY)
    maps, key, full = (notes(book, tmp_path, solution) for solution in ("maps", "key", "full"))
    assert maps == []
    assert set() < set(key) < set(full)
    assert notes(book, tmp_path, True) == key
    with pytest.raises(couloir.InputError, match="did you mean 'maps'"):
        notes(book, tmp_path, "map")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"paper": "6x9in", "printer": "lulu", "language": "fr"}, {"paper": "a4"}])
def test_a_hard_solution_takes_a_third_of_the_mazes_sides_and_a_hint_is_one_step(tmp_path, options):
    book = couloir.load(HARD)
    texts = [
        page.extract_text() for page in PdfReader(couloir.render(book, tmp_path / "out.pdf", **options).path).pages
    ]
    divider = next(index for index, text in enumerate(texts) if "Solution" in text)
    assert len(texts) - divider <= len(book.pages) / 3
    # A side begins with a map's column letters, so no note has strayed from its map.
    assert all(re.search("[A-Z] ?[A-Z] ?[A-Z]", text.replace("\n", " ")) for text in texts[divider + 1 :] if text)
    hints = re.split(r"\n(?=\d\d [\w ])", next(text for text in reversed(texts[:divider]) if text))[1:]
    assert len(hints) > len(book.pages) / 2
    assert all(len(re.findall(r"\((?:rule|règle)\s", hint)) <= 1 for hint in hints)
