"""French sentences agree with their tiles, and elide and contract their articles."""

import pytest

import couloir
from couloir.base.i18n import speaking
from couloir.base.nouns import Noun, filled
from couloir.rules.rulebook import load_rulebook

SPITTER = """
kind(spitter, villain).
name(spitter, fr, "{name}").
endangered(Cell, spitter) :- living(Spitter, spitter), touches(Spitter, Cell).
#program causes.
cause(endangered(Cell, spitter), spitter, spit(Cell)) :- endangered(Cell, spitter).
cites(spit(Cell), Spitter) :- living(Spitter, spitter), touches(Spitter, Cell).
wording(spit, fr, "elle reçoit le crachat de {{tiles}}").
"""


@pytest.fixture
def french(tmp_path, couloir_command):
    def said(command, text, *arguments):
        (tmp_path / "a.book").write_text(text, encoding="utf-8")
        return couloir_command(command, tmp_path / "a.book", *arguments, "--lang", "fr").out.replace("\u00a0", " ")

    return said


@pytest.mark.parametrize(
    ("tile", "expected"),
    [
        ("wolf", "Le Loup, du Loup, au Loup, est pris"),
        ("mummy", "La Momie, de la Momie, à la Momie, est prise"),
        ("sword", "L’Épée, de l’Épée, à l’Épée, est prise"),
        ("ogre", "L’Ogre, de l’Ogre, à l’Ogre, est pris"),
        ("spikes", "Les Piques, des Piques, aux Piques, sont prises"),
        ("swamp", "Le Marais, du Marais, au Marais, est pris"),
        ("excalibur", "Excalibur, d’Excalibur, à Excalibur, est prise"),
        ("chuck", "Chuck, de Chuck, à Chuck, est pris"),
    ],
)
def test_a_sentence_is_made_to_fit_its_tile(tile, expected):
    with speaking("fr"):
        fields = {"it": load_rulebook().noun(tile)}
    assert filled("Le {it}, du {it}, au {it}, {it:est|sont} {it:pris/prise|pris/prises}", fields) == expected


def test_other_fields_and_other_words_are_left_alone():
    fields = {"count": 3, "it": Noun("Ogre", "l’")}
    assert filled("de {count}, le {what}, ce drôle {it}", fields) == "de 3, le {what}, ce drôle Ogre"


def test_every_tile_of_the_book_states_its_gender():
    rulebook = load_rulebook()
    assert [
        name for name, tile in rulebook.tiles.items() if (f"gender({tile.term})", "fr") not in rulebook.wordings
    ] == []


@pytest.mark.parametrize(
    "expected", ["la Gargouille", "le Basilic", "le Centaure", "l’Hydre", "la Harpie", "les Ronces", "la Potion"]
)
def test_a_name_alone_gives_a_likely_article(expected):
    name = expected.replace("’", " ").split()[-1]
    assert f"{Noun.of(name):le}" == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "facts", "expected"),
    [
        ("gargouille", "", "de la Gargouille en 2:A1 et de la Gargouille en 2:C1 (règle « Gargouille »)"),
        ("basilic", "", "du Basilic en 2:A1 et du Basilic en 2:C1"),
        ("souris", 'wording(gender(spitter), fr, "f").', "de la Souris en 2:A1"),
        ("hyène", 'wording(article(spitter), fr, "l\'").', "de l’Hyène en 2:A1"),
        ("gaston", 'wording(article(spitter), fr, "").', "de Gaston en 2:A1"),
    ],
)
def test_a_house_tile_gets_its_article(tmp_path, french, name, facts, expected):
    (tmp_path / "own.lp").write_text(SPITTER.format(name=name) + facts, encoding="utf-8")
    book = "rules: own.lp\npage 2\nspitter . spitter\nentrance . exit"
    assert f"le crachat {expected}" in french("why", book, "2:B1")


def test_a_warning_and_a_reading_have_french_names(french):
    said = french("lint", "page 2\nentrance sword exit")
    assert "arme inutile : L’Épée en 2:B1 est sur le chemin, mais ne sert jamais : on peut gagner sans elle" in said
    said = french("readings", "page 2\ngiant wall ogre giant\nwall wall entrance exit")
    assert "« Seulement à vue » (giants=sight) au lieu de « À travers les Murs »" in said
    assert "through-walls" not in said


def test_a_molotov_is_said_to_burn_its_zombie_once():
    book = couloir.parse("page 2\nwall wall troll wall\nentrance molotov zombie exit\nwall wall ogre wall")
    texts = [cause.text for cause in couloir.why(book, "2:A2", "2:B2").causes]
    assert texts[1:4] == [
        "the Molotov from 2:B2 burns the Zombie at 2:C2",
        "the Troll at 2:C1 burns with the Zombie at 2:C2",
        "the Ogre at 2:C3 burns with the Zombie at 2:C2",
    ]
    told = str(couloir.why(book, "2:C1", after=["2:A2", "2:B2"]))
    assert told.count("the Molotov from 2:B2") == told.count("burns with") == 1


def test_a_pack_is_feminine_though_its_wolves_are_not(french):
    book = "page 2\nentrance bow . . . wolf wall\nwall wall wall wall wall wolf exit"
    assert "au-delà de la meute en 2:F1" in french("why", book, "2:F1")
