"""The rule files' causes, put into words beforehand. Each keeps its literal, and static/reasons.js picks the true ones.

`claims` gives the links of each claim (docs/reference/causes.md lists the claims). A link is an object with:

    text         places in `sentences`: one; or, if what it cites depends on the state, those for none, one and several
    rule         its number or name
    about        the cells of the claim
    when         literals that must all hold; left out if there are none
    cites        [cell, literal] pairs, likewise
    needs        [claim, literal] pairs, likewise

The claim status(Cell) has no links. It stands for the claims that `decides` lists for that cell.
"""

from collections.abc import Iterator

from couloir.base.nouns import Phrase
from couloir.explain.chains import ChainLink
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import HOUSE
from couloir.explain.phrasing import cause_of, claim_cells, rule_of, sentence_of, wording
from couloir.explain.true_atoms import unpack
from couloir.explain.why_cell import STATUS_CLAIMS, found_by_wiping
from couloir.explain.why_move import counter_rule
from couloir.game.story import removed_cells
from couloir.publish.playable.logic import NO, YES, Json, PageProgram
from couloir.publish.playable.table import BrowserTable
from couloir.rules.ground_program import split_terms
from couloir.rules.rulebook import term_of

_MOST_WIPED = 150  # claims for which a house rule gives no cause. Each takes some groundings; later ones cite nothing
_BLANKS = {"cells": "{cells}", "tiles": Phrase(lambda form: f"{{tiles:{form}}}"), "count": "{count}"}


class Reasons:
    def __init__(self, explainer: Explainer, logic: PageProgram) -> None:
        self._explainer, self._game, self._logic = explainer, explainer.game, logic
        self._opening = explainer.atoms(self._game.opening)
        self._claims: dict[str, list[Json]] = {}
        self._decides: dict[int, list[tuple[str, int]]] = {}
        self._sentences: dict[str, int] = {}
        self._wiped = 0

    def data(self, table: BrowserTable) -> Json:
        game = self._game
        targets = {target for each in table.tries.values() for target in each}
        puzzling = {cell: each for cell in targets for _text, each in self._rest("_puzzling", cell)}
        pending = [f"status({cell})" for cell in sorted(targets) if cell in puzzling or game.table.dangers(cell)]
        pending += self._about_moves(table)
        seen = set(pending)
        for claim in pending:
            needs = [need for need in self._add(claim) if need not in seen]
            seen.update(needs)
            pending += needs
        return {
            "claims": self._claims,
            "sentences": list(self._sentences),
            "decides": self._decides,
            "puzzling": puzzling,
            "counters": [
                {
                    "label": game.rulebook.counter_label(counter.name),
                    "perUnit": game.rulebook.per_unit.get(counter.name, 1),
                    "short": wording(game, f"short_of({term_of(counter.name)})"),
                    "rule": counter_rule(self._opening, counter.name),
                }
                for counter in game.counters
            ],
            # For a way that has no cause, the rules may still have a sentence.
            "ways": {
                name: {"text": wording(game, name), "rule": rule_of(name)}
                for name in sorted({split_terms(text)[2] for text, _literal in game.program.shown.get("move", ())})
            },
        }

    def _about_moves(self, table: BrowserTable) -> Iterator[str]:
        """The claims about each move that a reader may try."""
        game = self._game
        for source, targets in table.tries.items():
            for target in targets:
                yield from (f"{topic}({source},{target})" for topic in ("refused", "barred", "loses"))
            for move in game.moves_from(source):
                yield from (f"move({source},{move.target},{term_of(way.name)})" for way in move.ways)
                for cell in game.path(removed_cells(game, move.writes)):
                    yield f"removes({cell},{move.target})"

    def _add(self, claim: str) -> list[str]:
        """Writes the claim down, and returns those that it may need."""
        topic, about = unpack(claim)
        if topic == "status" and (cells := self._opening.cells(about[:1])):
            deciding = self._decides[cells[0]] = self._rest("_decides", cells[0])
            for each, _literal in deciding:
                if len(unpack(each)[1]) == 2 and not self._rest("cause", each):
                    self._claims[each] = self._uncaused(each, cells[0])
            return [each for each, _literal in deciding]
        causes = [(split_terms(text), literal) for text, literal in self._rest("cause", claim)]
        links = [
            self._link(ChainLink(claim, each[0], each[1]), [literal]) for each, literal in causes if len(each) == 2
        ]
        if links:
            self._claims[claim] = links
        return [need for link in links for need, _literal in link.get("needs", ())]

    def _uncaused(self, claim: str, cell: int) -> list[Json]:
        """For a claim that a house rule gives no cause for: the tiles that wiping finds, while they are all there."""
        rule = HOUSE if claim.startswith("overruled(") else unpack(claim)[1][1]
        bare = self._link(ChainLink(claim, rule, ""), [])
        if self._wiped == _MOST_WIPED or not self._opening.has("_decides", cell, claim):
            return [bare]
        self._wiped += 1
        link = found_by_wiping(self._opening, self._explainer.wiper, claim, f"{self._opening.status(cell)}({cell})")
        removals = (self._game.conditions.removal(other) for other in link.mentions)
        when = [self._logic.lacking(bit) for bit in removals if bit]
        found = self._link(link, when) | {"cites": [(other, YES) for other in link.mentions]}
        return [found, bare | {"lastResort": True}] if when else [found]

    def _link(self, link: ChainLink, when: list[int]) -> Json:
        topic, about = unpack(link.claim)
        cites = [
            (int(term), each) for term, each in self._rest("_mentions", link.reason) if self._opening.cells([term])
        ]
        needs = self._rest("_changed", about[0]) if topic in ("hostile", "spared") and about else []
        needs += self._rest("needs", link.reason)
        if all(literal == YES for _cell, literal in cites):
            link = link._replace(mentions=link.mentions or tuple(sorted(cell for cell, _literal in cites)))
            forms = [cause_of(self._opening, link).text]
        else:
            forms = [sentence_of(self._opening, link, count, _BLANKS) for count in (0, 1, 2)]
        optional = {
            "when": [literal for literal in when if literal != YES],
            "cites": sorted(cites),
            "needs": needs,
            "unsaid": link.claim.startswith(STATUS_CLAIMS),  # the sentence leaves its cell unsaid
        }
        text = [self._sentences.setdefault(form, len(self._sentences)) for form in forms]
        found = {"text": text, "rule": rule_of(link.rule), "about": claim_cells(self._opening, link.claim)}
        return found | {name: value for name, value in optional.items() if value}

    def _rest(self, predicate: str, first: object) -> list[tuple[str, int]]:
        """The other arguments and the page's literal, for each atom that has this first argument and may be true."""
        prefix = f"{first},"
        atoms = self._explainer.index.starting(predicate, prefix)
        found = [(text[len(prefix) :], self._logic.literal(literal)) for text, literal in atoms]
        return [(text, literal) for text, literal in found if literal != NO]
