"""The author's subtitle, blurb, cover and wording, from the file that they write to the `Book`."""

from dataclasses import replace

import pytest

import couloir
from couloir.rules.rulebook import load_rulebook

LINES = "sous-titre : Tome 2\nRésumé : Peu reviennent.\nRésumé : Et toi ?\nCouverture : images/la grotte.png\n"
PAGE = "page 2\nentrée mousse sortie\n"


def lines_of(book):
    return book.subtitle, book.blurb, book.cover


@pytest.mark.parametrize("suffix", [".book", ".csv", ".tsv", ".json", ".xlsx"])
def test_every_format_and_every_save_keeps_the_lines(tmp_path, suffix):
    book, path = couloir.parse(LINES + PAGE), tmp_path / f"own{suffix}"
    assert lines_of(book) == ("Tome 2", ("Peu reviennent.", "Et toi ?"), "images/la grotte.png")
    couloir.save(book, path)
    changed = replace(couloir.load(path), subtitle="Tome 3").with_tiles({couloir.Cell(2, 2, 1): "floor"})
    couloir.save(changed, path)
    assert lines_of(couloir.load(path)) == ("Tome 3", book.blurb, book.cover)


def test_a_note_about_the_cover_stays_a_comment():
    book = couloir.parse("Couverture : à dessiner\nCover: ask for a dragon.\n" + PAGE)
    assert (book.cover, len(book.origin.comments)) == ("", 2)


def test_a_volume_takes_the_first_subtitle_and_cover_and_loses_no_other():
    chapters = [couloir.parse(lines + PAGE) for lines in ("", LINES, "subtitle: Three\nblurb: More.\n")]
    volume = couloir.join(chapters).book
    assert lines_of(volume) == ("Tome 2", ("Peu reviennent.", "Et toi ?", "More."), "images/la grotte.png")
    assert [comment.text for comment in volume.origin.comments] == ["subtitle: Three"]


def test_converting_into_another_folder_says_to_copy_the_cover(tmp_path, couloir_command):
    (tmp_path / "away").mkdir()
    (tmp_path / "front.png").write_bytes(b"a picture")
    (tmp_path / "a.book").write_text("cover: front.png\n" + PAGE, encoding="utf-8")
    assert "copy front.png" in couloir_command("convert", tmp_path / "a.book", tmp_path / "away" / "a.json").out
    assert "copy" not in couloir_command("convert", tmp_path / "a.book", tmp_path / "a.json").out


@pytest.mark.slow
@pytest.mark.parametrize("packs", [(), ("jungle",)])
def test_the_authors_wording_and_icons_win_over_the_shipped_ones(tmp_path, packs):
    shipped = load_rulebook(packs)
    facts = [f'wording({key}, fr, "Mien").' for key, tongue in shipped.wordings if tongue == "fr"]
    facts += [f'icon({tile.term}, "frog").' for tile in shipped.tiles.values()]
    (tmp_path / "mine.lp").write_text("\n".join(facts))
    own = load_rulebook((*packs, "mine.lp"), tmp_path)
    assert own.wordings == {key: "Mien" if key[1] == "fr" else text for key, text in shipped.wordings.items()}
    assert {tile.icon for tile in own.tiles.values()} == {"frog"}


@pytest.mark.slow
def test_a_tiles_legend_follows_the_reading_unless_the_author_has_their_own(tmp_path, said):
    text = "reading: giants=sight\npage 2\nentrance exit giant\n"
    assert "with no Wall between them" in said(couloir.parse(text), solution=False)
    (tmp_path / "mine.lp").write_text('wording(legend(giant), en, "Very tall.").')
    (tmp_path / "a.book").write_text("rules: mine.lp\n" + text)
    assert "Very tall." in said(couloir.load(tmp_path / "a.book"), solution=False)
