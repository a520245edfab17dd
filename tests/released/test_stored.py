"""What users stored with the first release opens whole. That release wrote these files, and they are never edited."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import couloir
from couloir import Cell
from couloir.research.comparison.journal import Journal

FILES = Path(__file__).parent / "files"
CERTIFICATES = FILES.parents[1] / "certificates" / "stored"
PROOFS = FILES.parents[1] / "engine" / "proofs" / "format-1"


@pytest.mark.parametrize("ending", [".book", ".csv", ".tsv", ".xlsx", ".json", "-fr.book", "-fr.csv"])
def test_a_book_with_every_line_is_read_whole(ending):
    book = couloir.load(FILES / f"every-line{ending}")
    assert (book.title, book.authors) == ("Haut // bas, l'été", ("Première autrice", "Second author"))
    assert book.preface == ('Mind the Basilisk; it has "eyes", commas, and =1+1.', "Un deuxième paragraphe.")
    assert book.colophon == ("First printing.",)
    assert book.chapters == ((2, "The Cellars"), (3, "Le Grenier"))
    assert book.texts == ((2, "It is dark here."), (2, "Très sombre."))
    assert book.house_rules == ("jungle", "basilisk.lp")
    assert book.settings == (("oil", "40"), ("movement", "30.5"))
    assert (book.readings, book.local_rules) == ((("melee", "pooled"),), ((3, "medusa"),))
    assert (book.route, book.required) == ((Cell(2, 1, 2), None, Cell(3, 3, 3)), (Cell(2, 2, 2),))
    assert [str(each) for each in (*book.rooms, *book.locks, *book.traps)] == ["2:C2-D2", "2:A1-B1", "3:B2"]
    assert [" / ".join(map(" ".join, page)) for page in book.pages] == [
        "troll wall wall floor / entrance bow moss rubble / wall wall wall ogre",
        "wall wall wall basilisk / floor gold troll wall / 0 wall exit wall",
    ]
    assert [comment.text for comment in book.origin.comments] == [
        "Every line that the first release knows.",
        "the way in",
    ]


@pytest.mark.parametrize(
    ("name", "verdict", "strict"),
    [
        ("several", "several", False),
        ("none", "none", False),  # with the author's own rule file, and its counter
        ("strict", "several", True),
        ("hexcrawl", "unique", False),  # with counters that are spent, refilled and read
        ("every-line", "unique", False),
    ],
)
def test_a_certificate_still_shows_its_verdict(name, verdict, strict):
    folder = CERTIFICATES / f"format-1-{name}"
    result = couloir.verify(couloir.load(folder / "certified.book"), folder)
    assert (result.reason, result.verdict, result.strict) == ("", verdict, strict)


@pytest.mark.parametrize(("name", "strict"), [("own-rules", False), ("strict", True)])
def test_a_proof_still_shows_that_its_book_is_unique(name, strict):
    result = couloir.verify(couloir.load(PROOFS / name / "proved.book"), PROOFS / name)
    assert (result.reason, result.verdict, result.strict) == ("", "unique", strict)


def test_every_run_of_a_resume_file_is_read_with_all_its_figures(tmp_path):
    path = Path(shutil.copy(FILES / "runs.jsonl", tmp_path))
    stored = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
    assert {each["run"]["verdict"] for each in stored} == {"unique", "several", "none", "undecided"}
    runs = Journal(path).runs
    for each in stored:
        assert asdict(runs[each["key"]]).items() >= each["run"].items()


def test_a_comparison_adds_to_a_resume_file_and_drops_nothing(couloir_command, tmp_path):
    path = Path(shutil.copy(FILES / "runs.jsonl", tmp_path))
    ran = couloir_command("compare", FILES / "sound.book", "--encoding", "recursive", "--resume", path, "--json")
    assert (ran.status, ran.data["resumed"]) == (0, 0)  # another release's timings are not passed off as this one's
    assert path.read_bytes().startswith((FILES / "runs.jsonl").read_bytes() + b"\n{")
