import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

import couloir
from couloir import Cell, InputError
from couloir.checking.check import Check
from couloir.diagnosis.diagnosis import diagnose
from couloir.publish import studying
from couloir.publish.drawing.art import shipped_icons
from couloir.publish.rendering import render
from couloir.rules.rulebook import load_rulebook

DOCS = Path(__file__).parents[2] / "docs"
cell = Cell.parse


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


every_format = pytest.mark.parametrize("suffix", [".pdf", ".svg", ".html"])


@every_format
def test_the_route_overlay_tells_what_weapons_and_tunnels_do(shot, said, suffix):
    text = said(shot, suffix, overlays=["route"])
    assert "exactly one route, of 12 moves" in text
    assert "The Bow at 2:C1 removes the Troll at 3:D1." in text
    assert "Take the Tunnel from 3:D2 to 4:C2." in text
    assert "game-icons.net" in text


@every_format
def test_the_fork_overlay_tells_where_two_routes_part(loop, said, suffix):
    assert "Two routes part at 2:B1 and rejoin at 2:D3." in said(loop, suffix, overlays=["fork"])


@pytest.mark.slow
@every_format
def test_the_diagnosis_overlay_gives_the_obstacle_and_each_fix(shot, said, suffix):
    broken = shot.with_tiles({cell("2:C1"): "moss"})
    found, text = diagnose(broken), said(broken, suffix, overlays=["diagnosis"])
    assert "as far as 3:C1" in text
    assert found.faults[0].text in text
    assert f"Fix 1: {found.fixes[0].text}" in text


@pytest.mark.slow
def test_the_diagnosis_overlay_gives_a_leak_and_leaves_a_sound_book_alone(loop, shot, said):
    assert diagnose(loop).faults[0].text in said(loop, overlays=["diagnosis"])
    assert "nothing to mend" in said(shot, overlays=["diagnosis"])


def test_statuses_are_those_of_the_opening_board_or_of_the_end_of_a_walk(shot, said):
    assert "3:D1 troll, deadly" in said(shot, overlays=["statuses"])
    assert "3:D1 troll, removed, safe" in said(shot, after=["2:A1", "...", "2:C1"])


def test_a_book_with_no_route_shows_how_far_the_walker_gets(shot, said):
    assert "as far as 3:C1" in said(shot.with_tiles({cell("2:C1"): "moss"}), overlays=["route"])


def test_a_solution_is_called_the_only_one_only_when_it_is(loop, said, tmp_path):
    assert "one route among several" in said(loop)
    assert "more than one route" in render(loop, tmp_path / "out.html").warnings[0]


def test_an_undecided_book_gets_the_authors_route_only_if_it_wins(shot, said, monkeypatch):
    monkeypatch.setattr(studying, "check", lambda *_book, **_options: Check("undecided", reason="too long"))
    assert "not proved to be the only one" in said(replace(shot, route=(cell("2:A1"), None, cell("5:B2"))))
    assert "Solution" not in said(replace(shot, route=(cell("2:A1"), cell("5:B2"))))


@pytest.mark.parametrize("tile", ["?", "moss"])
def test_an_unfinished_book_is_drawn_without_a_solution(shot, tmp_path, tile):
    done = render(shot.with_tiles({cell("5:B2"): tile}), tmp_path / "out.pdf")
    assert not done.solution
    assert "no solution" in done.warnings[0]


def test_the_legend_has_the_books_own_tiles_and_readings_and_no_others(shot, said):
    text = said(shot.with_readings({"giants": "sight", "melee": "pairs"}))
    assert "Fires once" in text
    assert "A Wall between two Giants" in text
    assert "Orcs" not in text
    assert "melee" not in text


def test_the_legend_has_words_for_every_tile_rule_and_reading():
    rules = load_rulebook()
    keys = [f"legend_local({name})" for name in rules.local_rules]
    for name, values in rules.readings.items():
        keys += [f"legend_reading({name},{value.replace('-', '_')})" for value in values]
    keys += [
        f"legend({tile.term})" for tile in rules.tiles.values() if not rules.wording(f"legend_class({tile.category})")
    ]
    assert [key for key in keys if not rules.wording(key)] == []


def test_a_title_is_never_markup(shot, tmp_path):
    title = "</title></style><script>x</script> & \"'\x1b\ufffe"
    shown = "</title></style><script>x</script> & \"'\\x1b\\ufffe"
    book = replace(shot, title=title)
    svg = ElementTree.parse(render(book, tmp_path / "out.svg").path).getroot()
    assert svg.findtext("{*}title") == shown
    page = Page(render(book, tmp_path / "out.html").path)
    assert shown in page.words
    assert "script" not in [tag for tag, _attributes in page.tags]


def test_the_web_page_loads_nothing(shot, tmp_path):
    page = Page(render(shot, tmp_path / "out.html").path)
    ids = {f"#{attributes.get('id')}" for _tag, attributes in page.tags}
    assert {attributes.get(name) for _tag, attributes in page.tags for name in ("href", "src")} - {None} <= ids
    assert set(re.findall(r"url\((\w+)", "".join(page.words))) == {"data"}


@pytest.mark.parametrize(("pages", "drawn"), [("3", "3"), ("3-4", "34"), ("4-", "45"), ("-3", "23")])
def test_a_page_range_draws_just_those_pages(shot, tmp_path, pages, drawn):
    page = Page(render(shot, tmp_path / "out.html", pages=pages).path)
    assert {attributes["data-cell"][0] for _tag, attributes in page.tags if "data-cell" in attributes} == set(drawn)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.png", {}, "must end in"),
        ("absent/out.svg", {}, "folder does not exist"),
        ("out.svg", {"pages": "4-3"}, "within 2-5"),
        ("out.svg", {"pages": "1-3"}, "within 2-5"),
        ("out.svg", {"pages": "-"}, "within 2-5"),
        ("out.pdf", {"paper": "5x5"}, "not a paper size"),
        ("out.svg", {"overlays": ["status"]}, "did you mean 'statuses'"),
        ("out.svg", {"overlays": ["route", "fork"]}, "choose one"),
        ("out.svg", {"after": ["2:A1", "2:C1"]}, "2:C1"),
        ("out.svg", {"art": "absent-folder"}, "folder of art"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(shot, tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        render(shot, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_the_command_prints_in_french_and_answers_in_english_json(shot_file, tmp_path, couloir_command):
    shot_file.write_text(shot_file.read_text().replace("bow", "gem"))
    ran = couloir_command("render", shot_file, "-o", tmp_path / "out.html", "--lang", "fr", "--json")
    assert ran.status == 0
    assert ran.data["warnings"] == ["no walk reaches the Exit, so there is no solution to print"]
    assert "Comment jouer" in Page(tmp_path / "out.html").words


def test_the_pictured_spread_is_unique():
    assert couloir.check(couloir.load(DOCS / "images" / "solved-spread.book")).verdict == "unique"


def test_the_manual_lists_every_spare_icon():
    used = {tile.icon for pack in ((), ("jungle",), ("hexcrawl",)) for tile in load_rulebook(pack).tiles.values()}
    listed = set(re.findall(r"`([\w-]+)`", (DOCS / "authors" / "printing.md").read_text(encoding="utf-8")))
    assert set(shipped_icons()) - used - listed == set()
