import pytest


@pytest.fixture(autouse=True)
def one_book_for_a_level(monkeypatch):
    """Most books here are too small for their level, and trying for it again would only take time."""
    monkeypatch.setattr("couloir.generator.build._BOOKS_FOR_A_LEVEL", 1)
    monkeypatch.setattr("couloir.generator.build._BOOKS_FOR_IDEAS", (2, 2))
