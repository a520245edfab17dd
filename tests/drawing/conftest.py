from html.parser import HTMLParser

import pytest
from pypdf import PdfReader

import couloir

# The Bow at 2:C1 shoots the Troll at 3:D1 across the spine, and a Tunnel leads through the leaf.
SHOT = """
title: The Long Shot
page 2
entrance moss bow   floor
wall     ogre wall  wall
page 3
gold     .    moss  troll
wall     wall wall  tunnel
page 4
rule: medusa
wall     wall wall  wall
wall     wall tunnel moss
page 5
wall     wall wall  wall
rubble   exit wall  wall
"""

LOOP = """
page 2
entrance moss moss moss
wall     moss wall moss
wall     moss moss moss
wall     wall wall exit
"""


@pytest.fixture
def shot():
    return couloir.parse(SHOT)


@pytest.fixture
def loop():
    return couloir.parse(LOOP)


@pytest.fixture
def shot_file(tmp_path):
    path = tmp_path / "shot.book"
    path.write_text(SHOT)
    return path


@pytest.fixture
def said(tmp_path):
    """All the text of a rendering, on one line."""

    def read(book, suffix=".html", **options):
        path = couloir.render(book, tmp_path / f"out{suffix}", **options).path
        if suffix == ".pdf":
            pieces = [page.extract_text() for page in PdfReader(path).pages]
        else:
            pieces, parser = [], HTMLParser()
            parser.handle_data = pieces.append
            parser.feed(path.read_text(encoding="utf-8"))
        return " ".join(" ".join(pieces).split())

    return read
