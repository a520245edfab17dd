"""A book as one HTML file that loads nothing and runs nothing. Hints and the solution stay folded."""

from collections.abc import Iterator
from html import escape

from couloir.base.i18n import _, language
from couloir.base.words import capitalised
from couloir.publish.drawing import grid, legend, svg, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.findings import Annotations
from couloir.publish.drawing.lettering import legible
from couloir.publish.drawing.scene import CELL, Scene
from couloir.review.solution.examples import Example

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
_STYLE = f"""
body {{ margin: 0 auto; max-width: 76rem; padding: 1rem; background: #f4f0e8; color: #26211f }}
body {{ font: 1.15rem/1.35 {svg.SANS} }}
h1, h2, h3, summary {{ font-family: {svg.SERIF}; font-weight: 800; overflow-wrap: anywhere }}
h1 {{ font-size: 2.8rem; line-height: 1.1; margin: 2rem 0 .3rem }}
h3 {{ border-bottom: 1px solid #b3aba0; margin: 0 0 .5rem; break-after: avoid }}
header, nav {{ text-align: center }}
header img {{ width: 100%; max-height: 80vh; object-fit: contain }}
nav a {{ display: inline-block; padding: .2rem .35rem; color: #17549c }}
summary {{ font-size: 1.5rem; cursor: pointer; margin: 1rem 0 }}
figure {{ margin: 1.5rem 0; padding: .6rem; background: #fff; box-shadow: 0 1px 5px #0003; break-inside: avoid }}
figure > div {{ overflow-x: auto }}
figure > div > svg {{ display: block; margin: auto; max-width: 100%; min-width: 40rem; height: auto }}
figure > .alone > svg {{ min-width: 0 }}
figcaption > p {{ margin: .3rem 2rem }}
.tag {{ background: #26211f; color: #fff; border-radius: 1em; padding: 0 .45em }}
.legend {{ columns: 19rem; column-gap: 2rem }}
.legend p {{ display: flex; gap: .7rem; margin: 0 0 .7rem; break-inside: avoid }}
.legend .several {{ display: block }}
.legend svg, .key svg {{ width: 2.6rem; height: 2.6rem; flex: none; vertical-align: middle }}
.key span {{ display: inline-block; margin: .2rem 1.2rem .2rem 0 }}
.several span {{ display: inline-block; min-width: 4.2rem; text-align: center; font-size: .95rem }}
.several svg {{ display: block; margin: auto }}
.words {{ max-width: 44rem; margin-inline: auto; overflow-wrap: anywhere }}
.author {{ font-size: 1.5rem; margin: .2rem 0; overflow-wrap: anywhere }}
.example {{ break-inside: avoid; margin-bottom: 1rem }}
.example svg {{ display: block; height: auto; max-width: 100%; margin: .3rem 0 }}
.examples {{ columns: 22rem; column-gap: 2rem }}
aside {{ border: 1px solid #26211f; margin: .6rem 0; padding: 0 1rem }}
aside .legend {{ columns: auto }}
.hint {{ margin-left: 1rem }}
.hint summary {{ font: inherit; font-weight: 700; margin: .3rem 0 }}
footer .words {{ margin-inline: 0 }}
footer {{ margin: 2rem 0; color: #5d564f; font-size: .95rem }}
@media print {{ body {{ background: none }} nav {{ display: none }} figure {{ box-shadow: none }} }}
"""


def webpage(edition: Edition) -> str:
    page = _Page(edition)
    body = "\n".join(page.body())
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_words(edition.title)}</title>\n<style>{svg.font_css()}{_STYLE}</style>\n</head>\n<body>\n"
        f'<svg width="0" height="0" aria-hidden="true">{page.writer.definitions()}</svg>\n{body}\n</body>\n</html>\n'
    )


def _words(text: str) -> str:
    return escape(legible(text))


def _paragraphs(lines: tuple[str, ...] | list[str]) -> str:
    return "".join(f"<p>{_words(line)}</p>" for line in lines)


def _own_words(lines: list[str], element: str = "p", kind: str = "words") -> str:
    return "".join(f'<{element} class="{kind}" dir="auto">{_words(line)}</{element}>' for line in lines)


class _Page:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.writer = svg.Writer()

    def body(self) -> Iterator[str]:
        edition = self.edition
        yield f'<header><h1 dir="auto">{_words(edition.title)}</h1>'
        yield _own_words([legend.subtitle(edition)]) + _own_words(edition.authors, kind="author")
        if edition.cover:
            yield f'<img alt="" src="{svg.data_url(edition.cover.media_type, edition.cover.data)}">'
        yield f"{_own_words(edition.blurb)}</header>"
        if len(edition.spreads) > 2:
            links = (f'<a href="#page-{pages[0]}">{"–".join(map(str, pages))}</a>' for pages in edition.spreads)
            yield f"<nav>{' '.join(links)}</nav>"
        yield f"<main>{_own_words(edition.preface)}"
        if edition.legend:
            yield f"<details><summary>{_words(_('How to play'))}</summary>"
            yield _paragraphs(legend.instructions(edition))
            yield f'<div class="legend">{"".join(self._legend())}</div>'
            if edition.examples:
                words, signs = legend.examples_opening(edition)
                yield f"<h3>{_words(_('Examples'))}</h3>{_paragraphs([words])}{self._key(signs)}"
                yield f'<div class="examples">{"".join(map(self._example, edition.examples))}</div>'
            yield "</details>"
        yield from self._spreads(edition.spreads, edition.findings, "page")
        for title, opening, hints in edition.hints:
            yield f"<details><summary>{_words(title)}</summary>{_paragraphs([opening])}"
            for label, text in hints:
                yield f'<details class="hint"><summary>{_words(label)}</summary>{_words(text)}</details>'
            yield "</details>"
        if edition.solution:
            yield f"<details><summary>{_words(_('Solution'))}</summary>"
            yield from self._spreads(edition.solved_spreads, edition.solution, "solution")
            yield "</details>"
        yield f"</main><footer>{_own_words(edition.colophon)}{_paragraphs(legend.credit_lines(edition.art))}</footer>"

    def _picture(self, scene: Scene, title: str = "", scale: float = 0) -> str:
        return svg.element(scene, title, self.writer.shapes(scene.shapes), scale=scale)

    def _spreads(self, spreads: list[list[int]], findings: Annotations, anchor: str) -> Iterator[str]:
        edition = self.edition
        yield _paragraphs(findings.summary)
        yield self._key(findings)
        for pages in spreads:
            worded = pages if findings is edition.findings else []
            yield from (_own_words(edition.chapters(page), "h2") for page in worded)
            scene = grid.spread(edition.book, edition.art, pages, findings.overlay)
            kind = ' class="alone"' if scene.width < 9 * CELL else ""
            picture = self._picture(scene, grid.page_span(pages), 0.9)
            yield f'<figure id="{anchor}-{pages[0]}"><div{kind}>{picture}</div><figcaption>'
            for name, text in legend.local_reminders(edition, pages[0]):
                yield f"<p><b>{_words(name)}.</b> {_words(text)}</p>"
            yield from map(self._news, worded)
            yield from (_own_words(edition.texts(page)) for page in worded)
            for note in findings.notes_on(pages):
                label = f'<b class="tag">{_words(note.label)}</b> ' if note.label else ""
                yield f"<p>{label}{_words(note.text)}</p>"
            yield "</figcaption></figure>"

    def _key(self, findings: Annotations) -> str:
        signs = legend.key(self.edition, findings)
        items = (f"<span>{self._picture(sample)} {_words(meaning)}</span>" for sample, meaning in signs)
        return f'<p class="key">{"".join(items)}</p>' if signs else ""

    def _example(self, example: Example) -> str:
        picture = self._picture(grid.worked(example, self.edition.art), example.title, 0.62)
        return f'<div class="example"><b>{_words(example.title)}</b>{picture}{_words(example.caption)}</div>'

    def _news(self, page: int) -> str:
        entries, examples = legend.news(self.edition, page)
        if not entries:
            return ""
        title = _words(_("New on page {number}").format(number=page))
        body = f'<div class="legend">{"".join(map(self._entry, entries))}</div>{"".join(map(self._example, examples))}'
        return f"<aside><h4>{title}</h4>{body}</aside>"

    def _legend(self) -> Iterator[str]:
        for heading, entries in legend.sections(self.edition):
            yield f"<h3>{_words(heading)}</h3>"
            yield from map(self._entry, entries)

    def _entry(self, entry: legend.LegendEntry) -> str:
        art, (names, text) = self.edition.art, entry
        icons = [self._picture(tiles.icon(art, name)) for name in names]
        labels = [_words(capitalised(art.label(name))) for name in names]
        if len(names) == 1:
            return f"<p>{icons[0]}<span><b>{labels[0]}</b><br>{_words(text)}</span></p>"
        faces = " ".join(f"<span>{icon}{label}</span>" for icon, label in zip(icons, labels, strict=True))
        return f'<p class="several">{faces}<br>{_words(text)}</p>'
