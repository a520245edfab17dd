"""The generator's lines of progress, told apart from those of the many groundings and checks that it runs."""

from couloir.limits import report


class Stage(str):
    """A line of progress about the book as a whole."""


def tell(line: str) -> None:
    report(Stage(line))


def relay_stages(news: object) -> None:
    if isinstance(news, Stage):
        report(str(news))
