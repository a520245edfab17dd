"""Recipes for the tiles and local rules of a house rule file, found by trying them.

Each is put on small boards: alone, in groups of its own kind, and among the tiles that the file names. Where a cell
turns out otherwise than the tiles would make it one by one, there is a finding. Tiles are taken off its board until
each that is left is needed, and the board is then tried in every orientation. Each that holds becomes a recipe, of the
same form as those in recipes/, and is placed and audited like them.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from couloir.base.book import Book, blank
from couloir.base.graphs import grouped
from couloir.generator.learning.bench import CENTRE, Bench, Board, Outcome, Spot
from couloir.generator.named_rules import PALETTE, PLAIN_TILES, NamedRule, members, rules_of
from couloir.generator.recipe import ANY_TILE, TURNS, Claim, Recipe
from couloir.rules.rulebook import Rulebook, rulebook_of, term_of
from couloir.rules.syntax import base_rules, signatures, words_of

_NAMING = ("kind", "name", "alias", "icon", "wording")  # facts that only say what a tile is called

# Where a tile's companions are put, relative to it.
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_NEAR = (_SIDES[:1], _SIDES, _CORNERS)
_FAR = (
    ((2, 0), (-2, 0), (0, 2), (0, -2), (4, 0), (-4, 0), (2, 2), (-2, -2)),
    ((3, 0), (-3, 0), (0, 3), (0, -3), (5, 0), (-2, 1), (-1, -2)),
)
_CROWDS = (((1, 0), (-1, 0)), _SIDES[2:3], ((1, 0), (0, 1), (1, 1)), _SIDES + _CORNERS, _FAR[0] + _CORNERS)
_BOARDS = 400  # for all the rules together; each gets an equal share, within the next two bounds
_FEWEST_BOARDS, _MOST_BOARDS = 32, 90
_GLANCE = 3  # boards
_FINDINGS_OF_A_SORT = 2  # that are followed up, of those with the same use and the same kinds of tile
_MOST_FINDINGS = 10  # for one rule
_SAMPLE_RANK = 4  # a sample tile is tried as soon as one that is named so many lines away
_TRIPLED = 3  # the likeliest partners, which are also tried two at a time
_ZONE = 2  # how far from its tiles a recipe claims the cells that they close
_SWEEPING = 9  # cells that one tile closes
_PAGES_FOR_A_LANDMARK = 12
_CARRY = 1  # pages over which a key that is carried may be fetched


class Finding(NamedTuple):
    """On this board, the cell `mark` is what a recipe of this `use` is about."""

    use: str
    board: Board
    mark: Spot


@dataclass(frozen=True)
class Lessons:
    recipes: tuple[Recipe, ...] = ()
    tolls: tuple[str, ...] = ()  # tiles that are dear to enter, or can be entered from some sides only
    supplies: tuple[str, ...] = ()  # tiles that refill a counter
    barriers: tuple[str, ...] = ()  # tiles that close their own cell and do nothing else
    scenery: tuple[str, ...] = ()  # tiles that were not seen to do anything

    def know(self, rule: NamedRule) -> bool:
        """Whether this house rule can be made to decide something. A supply can only if the route runs short."""
        has_recipe = any(each.rule == rule.name or not each.words.isdisjoint(rule.tiles) for each in self.recipes)
        return has_recipe or not set(rule.tiles).isdisjoint(self.tolls)


def lessons_of(book: Book, ignored: Collection[str] = ()) -> Lessons:
    """What the book's house rules do, under its readings and settings. The `ignored` ones get no recipes."""
    rulebook = rulebook_of(book)
    if not rulebook.house:
        return Lessons()
    without_pages = blank(book, 0, 0, 0, 0)  # so that all books under these rules share their lessons
    return _lessons(without_pages, frozenset(ignored), rulebook.house)


@lru_cache(maxsize=4)
def _lessons(book: Book, ignored: frozenset[str], _files: object) -> Lessons:
    """The files are an argument so that an edit to them is noticed."""
    rulebook = rulebook_of(book)
    rules = rules_of(rulebook)
    house = [rule for rule in rules.values() if rule.house]
    if not house:
        return Lessons()
    bench, lines = Bench(book), _words_by_line(rulebook)
    bench.play(_board({(0, 0): tile}) for rule in house for tile in rule.tiles)
    alone = {tile: bench[_board({(0, 0): tile})] for rule in house for tile in rule.tiles}
    house = [rule for rule in house if rule.name not in ignored]
    # A tile that acts on the price of a move seldom does more, and boards with counters are dear to play.
    priced = [rule for rule in house if any(alone[tile].tolls or alone[tile].supplies for tile in rule.tiles)]
    share = min(max(_FEWEST_BOARDS, _BOARDS // max(1, len(house) - len(priced))), _MOST_BOARDS)
    share = min(share, _FEWEST_BOARDS) if bench.has_counters else share
    boards = {rule: _boards(rule, _partners(rule, lines, rulebook, rules), rulebook) for rule in house}
    trials = {rule: list(islice(boards[rule], _GLANCE if rule in priced else share)) for rule in house}
    bench.play(each for rule in house for board in trials[rule] for each in (board, *_controls(rule, board)))
    found = _shrunk([(rule, finding) for rule in house for finding in _chosen(rule, trials[rule], bench)], bench)
    bench.replay_apart(board for rule, each in found for board in (each.board, *_controls(rule, each.board)))
    found = _turned(list(filter(_holding(found, bench).__contains__, found)), bench)
    sweeping = [(rule, tile) for rule in house for tile in rule.tiles if len(alone[tile].closed) >= _SWEEPING]
    screened = {each: _screened(each[1], rulebook, bench) for each in sweeping}
    found += [(rule, finding) for (rule, _tile), findings in screened.items() for finding in findings]
    recipes = tuple(dict.fromkeys(_recipe(rule, finding, bench) for rule, finding in found))
    recipes += tuple(_landmark(rule, tile, alone[tile]) for rule, tile in sweeping if not screened[rule, tile])
    acting = {tile for _rule, finding in found if len(finding.board.tiles) > 1 for _spot, tile in finding.board.tiles}
    quiet = {tile: each for tile, each in alone.items() if not (each.flawed or each.keys or each.leaps or each.tolls)}
    return Lessons(
        recipes,
        tolls=tuple(tile for tile, outcome in alone.items() if outcome.tolls),
        supplies=tuple(tile for tile, outcome in alone.items() if outcome.supplies),
        barriers=tuple(sorted((tile for tile in quiet if quiet[tile].closed == {CENTRE}), key=acting.__contains__)),
        scenery=tuple(tile for tile in quiet if not quiet[tile].closed and tile not in acting),
    )


# ---- The boards to try


def _words_by_line(rulebook: Rulebook) -> list[set[str]]:
    """The words of each line of the house's rules that says more than what a tile is called."""
    words = grouped(
        ((index, line), word)
        for index, file in enumerate(rulebook.house)
        for rule in base_rules(file)
        if rule.body or any(name not in _NAMING for name, _arity in signatures(rule.head))
        for line, word in words_of(rule)
    )
    return [set(words[line]) for line in sorted(words)]


def _samples(rulebook: Rulebook) -> list[str]:
    return [tile for tile in PALETTE["samples"].split() if tile in rulebook.tiles]


def _partners(
    rule: NamedRule, lines: Sequence[set[str]], rulebook: Rulebook, rules: Mapping[str, NamedRule]
) -> list[str]:
    """The tiles that the rule may act with: those that the files name, outright or by their rule or class, and one of
    each sort. Rules that belong together are written together, so the nearest to a line that names it come first."""
    samples = _samples(rulebook)
    meanings = {rulebook.tiles[tile].category: [tile] for tile in reversed(samples)}
    meanings |= {term_of(name): list(each.tiles[:3]) for name, each in rules.items()}
    meanings |= {tile.term: [tile.name] for tile in rulebook.tiles.values()}
    ours = {term_of(rule.local), *(rulebook.tiles[tile].term for tile in rule.tiles)}
    homes = [index for index, words in enumerate(lines) if ours & words]
    ranks = dict.fromkeys(samples, _SAMPLE_RANK)
    for index, words in enumerate(lines):
        for tile in (tile for word in sorted(words) for tile in meanings.get(word, ())):
            ranks[tile] = min([ranks.get(tile, len(lines)), *(abs(index - home) for home in homes)])
    unfit = {*rule.tiles, *PLAIN_TILES, *members("@digit")} - set(members("@ground"))
    return [tile for tile in sorted(ranks, key=ranks.__getitem__) if tile not in unfit]


def _board(tiles: Mapping[Spot, str], local: str = "") -> Board:
    """The tiles are placed relative to the centre."""
    return Board(frozenset(((CENTRE[0] + x, CENTRE[1] + y), tile) for (x, y), tile in tiles.items()), local)


def _boards(rule: NamedRule, partners: Sequence[str], rulebook: Rulebook) -> Iterator[Board]:
    """The likeliest first, since the list may be cut short."""
    sightlines = [pair.split() for pair in PALETTE["sightlines"] if set(pair.split()) <= set(rulebook.tiles)]
    for tile, local in product(rule.tiles, dict.fromkeys(("", rule.local))):
        yield from (_board({spot: tile}, local) for spot in ((0, 0), (1, 0)))  # on a left page, and on a right one
        yield from (_board({(-1, 0): one, (0, 0): tile, (1, 0): other}, local) for one, other in sightlines)
        yield from (_board(dict.fromkeys(((0, 0), *spots), tile), local) for spots in (_SIDES[:1], *_CROWDS))
        for index, other in enumerate(partners):
            yield from (_board({(0, 0): tile} | dict.fromkeys(spots, other), local) for spots in (*_NEAR, *_FAR))
            for third in partners[:index] if index < _TRIPLED else ():
                yield _board({(-1, 0): other, (0, 0): tile, (1, 0): third}, local)
                yield _board({(-2, 0): other, (0, 0): tile, (0, 2): third}, local)
    if rule.local:
        yield _board({}, rule.local)
        yield from (_board({(0, 0): tile}, rule.local) for tile in partners)
        for row in (_SIDES[:1], _CROWDS[0]):
            yield from (_board(dict.fromkeys(((0, 0), *row), tile), rule.local) for tile in partners)
        yield from (_board({(-2, 0): one, (0, 0): other}, rule.local) for one, other in sightlines)
        yield from (_board({(-1, 0): one, (0, 0): two}, rule.local) for one, two in combinations(partners, 2))
        for spots, one, other in product((_CORNERS, *_FAR), partners, partners):
            yield _board({(0, 0): one} | dict.fromkeys(spots, other), rule.local)


def _controls(rule: NamedRule, board: Board) -> tuple[Board, Board]:
    """The board without the rule, and the board with the rule and nothing else."""
    if board.local:
        return Board(board.tiles), Board(frozenset(), board.local)
    ours = min((spot != CENTRE, spot) for spot, tile in board.tiles if tile in rule.tiles)[1]
    return board.without(ours), board.without(*(spot for spot, _tile in board.tiles if spot != ours))


# ---- Findings


def _findings(rule: NamedRule, board: Board, bench: Bench) -> Iterator[Finding]:
    """Each cell whose fate neither the rule alone nor the other tiles alone would give it."""
    lacking, lone = _controls(rule, board)
    outcome, others, alone = bench[board], bench[lacking], bench[lone]
    if outcome.flawed:
        return
    apart = others.closed | alone.closed if board != lone else others.closed
    for use, marks in (
        ("lure", outcome.closed - apart),
        ("bluff", apart - outcome.closed),
        ("weapon", outcome.opened - others.opened),
        ("leap", {landing for _start, landing in outcome.leaps - others.leaps}),
    ):
        # The tile's own cell comes last: a harmless-looking cell makes a better lure.
        near = sorted(marks, key=lambda spot: (spot == CENTRE, _distance(spot, CENTRE), spot))
        yield from (Finding(use, board, mark) for mark in near)


def _distance(one: Spot, other: Spot) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _chosen(rule: NamedRule, boards: Sequence[Board], bench: Bench) -> list[Finding]:
    """A few findings of each sort, and of every use that there is."""
    seen: Counter[object] = Counter()
    ranked: list[tuple[int, int, Finding]] = []
    for finding in (finding for board in boards for finding in _findings(rule, board, bench)):
        tiles = dict(finding.board.tiles)
        sort = (finding.use, tiles.get(finding.mark), rule.local or frozenset(tiles.values()))
        seen[sort] += 1
        if seen[sort] <= _FINDINGS_OF_A_SORT * (2 if len(tiles) == 1 else 1):
            seen[finding.use] += 1
            ranked.append((seen[finding.use], len(ranked), finding))
    return [finding for *_rank, finding in sorted(ranked)[:_MOST_FINDINGS]]


def _holding(found: Sequence[tuple[NamedRule, Finding]], bench: Bench) -> set[tuple[NamedRule, Finding]]:
    """Those that the rules bear out."""
    found = [
        (rule, each)
        for rule, each in found
        if each.board.fits and (each.board.local or any(tile in rule.tiles for _spot, tile in each.board.tiles))
    ]
    bench.play(board for rule, each in found for board in (each.board, *_controls(rule, each.board)))
    return {(rule, each) for rule, each in found if each in _findings(rule, each.board, bench)}


def _shrunk(found: list[tuple[NamedRule, Finding]], bench: Bench) -> list[tuple[NamedRule, Finding]]:
    """Each finding with no tile to spare. Most need only the marked cell's, so that is tried first."""

    def smaller(finding: Finding, at_once: bool) -> list[Finding]:
        kept_too = None if finding.board.local else CENTRE
        spots = sorted(spot for spot, _tile in finding.board.tiles if spot not in (kept_too, finding.mark))
        cuts = [spots, *([each for each in spots if each != kept] for kept in spots)] if at_once else zip(spots)
        return [finding._replace(board=finding.board.without(*cut)) for cut in cuts if cut]

    done, at_once = [], True
    while found:
        options = [[(rule, each) for each in smaller(finding, at_once)] for rule, finding in found]
        holding = _holding([each for group in options for each in group], bench)
        best = [next(filter(holding.__contains__, group), None) for group in options]
        done += [old for old, new in zip(found, best, strict=True) if not new and not at_once]
        found = [new or old for old, new in zip(found, best, strict=True) if new or at_once]
        at_once = False
    return list(dict.fromkeys(done))


def _turned(found: list[tuple[NamedRule, Finding]], bench: Bench) -> list[tuple[NamedRule, Finding]]:
    """Each finding in every orientation in which it holds."""

    def turn(spot: Spot, swap: bool, flip_x: int, flip_y: int) -> Spot:
        right, down = spot[0] - CENTRE[0], spot[1] - CENTRE[1]
        right, down = (down, right) if swap else (right, down)
        return CENTRE[0] + right * flip_x, CENTRE[1] + down * flip_y

    every = []
    for (rule, (use, board, mark)), how in product(found, TURNS["all"]):
        tiles = frozenset((turn(spot, *how), tile) for spot, tile in board.tiles)
        every.append((rule, Finding(use, Board(tiles, board.local), turn(mark, *how))))
    return list(dict.fromkeys(filter(_holding(every, bench).__contains__, every)))


def _screened(tile: str, rulebook: Rulebook, bench: Bench) -> list[Finding]:
    """For a tile that closes many cells: boards on which a screen, such as a Wall, leaves it just one or two."""
    trials = []
    for screen, (right, down), far in product(_samples(rulebook), _SIDES, (1, 2)):
        screens = [*(side for side in _SIDES if side != (right, down)), (right * (far + 1), down * (far + 1))]
        board = _board({(0, 0): tile} | dict.fromkeys(screens, screen))
        trials.append(Finding("lure", board, (CENTRE[0] + right * far, CENTRE[1] + down * far)))
    bench.play(board for each in trials for board in (each.board, each.board.without(CENTRE)))
    return [
        each
        for each in trials
        if each.mark in bench[each.board].closed - bench[each.board.without(CENTRE)].closed
        and len(bench[each.board].closed) <= len(each.board.tiles) + 2
    ]


# ---- Recipes


def _landmark(rule: NamedRule, tile: str, alone: Outcome) -> Recipe:
    """A tile that closes too many cells to fit beside a route goes down first, and the route goes round it."""
    is_tall = len({row for _column, row in alone.closed}) > 3
    return Recipe("landmark", rule.name, tile, every=_PAGES_FOR_A_LANDMARK, margin=4 * is_tall, learnt=True)


def _recipe(rule: NamedRule, finding: Finding, bench: Bench) -> Recipe:
    use, board, mark = finding
    outcome, tiles = bench[board], dict(board.tiles)
    keys = outcome.keys if use == "weapon" else {start for start, landing in outcome.leaps if landing == mark}
    keys = set(keys) if use in ("weapon", "leap") else set()
    fetched = sorted(tiles.pop(spot) for spot in keys) if use == "weapon" and outcome.carried else []
    zone = {spot for spot in outcome.closed if any(_distance(spot, other) <= _ZONE for other in tiles)}
    words = dict.fromkeys(zone, ANY_TILE) | {mark: "@ground"} | tiles
    for spot, word in words.items():
        claim = Claim.LATER if spot in outcome.opened else Claim.SHUT if spot in outcome.closed else Claim.SAFE
        words[spot] = claim.around(word) + ("*" if spot == mark else ">" if spot in keys else "")
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*words, strict=True))
    ours = [tile for spot, tile in sorted(board.tiles) if tile in rule.tiles]
    return Recipe(
        use,
        rule.name,
        "\n".join(" ".join(words.get((column, row), "-") for column in columns) for row in rows),
        turns="fixed",
        within="spread" if board.local else "",
        fetch=" ".join(fetched),
        reach=_CARRY,
        local=board.local,
        require=ours[0] if use == "bluff" and ours and tiles.get(mark) not in rule.tiles else "",
        learnt=True,
    )
