"""Recipes for the tiles and local rules of a house rule file, found by trying them.

Each is put on small boards: alone, in groups of its own kind, and among the tiles that the file names. Where a cell
turns out otherwise than the tiles would make it one by one, there is a surprise. Tiles are taken off its board until
each that is left is needed, and the board is then tried in every orientation. Each that holds becomes a recipe, of the
same form as those in recipes/, and is placed and audited like them.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from couloir.base.book import Book
from couloir.base.graphs import grouped
from couloir.game.bench import Bench, Setup, Spot, bench_of
from couloir.generator.learning.behaviours import CENTRE, Behaviour, Behaviours, fits
from couloir.generator.named_rules import PALETTE, PLAIN_TILES, NamedRule, members, rules_of
from couloir.generator.recipe import ANY_TILE, TURNS, Claim, Recipe
from couloir.rules.rulebook import Rulebook, term_of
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
_SURPRISES_OF_A_SORT = 2  # that are followed up, of those with the same use and the same kinds of tile
_MOST_SURPRISES = 10  # for one rule
_SAMPLE_RANK = 4  # a sample tile is tried as soon as one that is named so many lines away
_TRIPLED = 3  # the likeliest partners, which are also tried two at a time
_ZONE = 2  # how far from its tiles a recipe claims the cells that they close
_SWEEPING = 9  # cells that one tile closes
_PAGES_FOR_A_LANDMARK = 12
_CARRY = 1  # pages over which a key that is carried may be fetched


class Surprise(NamedTuple):
    """On this board, the cell `mark` is what a recipe of this `use` is about."""

    use: str
    board: Setup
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
    return _lessons(bench_of(book), frozenset(ignored)) if book.house_rules else Lessons()


@lru_cache(maxsize=4)
def _lessons(bench: Bench, ignored: frozenset[str]) -> Lessons:
    rulebook = bench.rulebook
    rules = rules_of(rulebook)
    house = [rule for rule in rules.values() if rule.house]
    if not house:
        return Lessons()
    played, lines = Behaviours(bench), _words_by_line(rulebook)
    played.play(_board({(0, 0): tile}) for rule in house for tile in rule.tiles)
    alone = {tile: played[_board({(0, 0): tile})] for rule in house for tile in rule.tiles}
    house = [rule for rule in house if rule.name not in ignored]
    # A tile that acts on the price of a move seldom does more, and boards with counters are dear to play.
    priced = [rule for rule in house if any(alone[tile].tolls or alone[tile].supplies for tile in rule.tiles)]
    share = min(max(_FEWEST_BOARDS, _BOARDS // max(1, len(house) - len(priced))), _MOST_BOARDS)
    share = min(share, _FEWEST_BOARDS) if played.has_counters else share
    boards = {rule: _boards(rule, _partners(rule, lines, rulebook, rules), rulebook) for rule in house}
    trials = {rule: list(islice(boards[rule], _GLANCE if rule in priced else share)) for rule in house}
    played.play(each for rule in house for board in trials[rule] for each in (board, *_controls(rule, board)))
    found = _shrunk([(rule, surprise) for rule in house for surprise in _chosen(rule, trials[rule], played)], played)
    played.replay_apart(board for rule, each in found for board in (each.board, *_controls(rule, each.board)))
    found = _turned(list(filter(_holding(found, played).__contains__, found)), played)
    sweeping = [(rule, tile) for rule in house for tile in rule.tiles if len(alone[tile].closed) >= _SWEEPING]
    screened = {each: _screened(each[1], rulebook, played) for each in sweeping}
    found += [(rule, surprise) for (rule, _tile), surprises in screened.items() for surprise in surprises]
    recipes = tuple(dict.fromkeys(_recipe(rule, surprise, played) for rule, surprise in found))
    recipes += tuple(_landmark(rule, tile, alone[tile]) for rule, tile in sweeping if not screened[rule, tile])
    acting = {
        tile for _rule, surprise in found if len(surprise.board.tiles) > 1 for _spot, tile in surprise.board.tiles
    }
    quiet = {tile: each for tile, each in alone.items() if not (each.flawed or each.keys or each.leaps or each.tolls)}
    return Lessons(
        recipes,
        tolls=tuple(tile for tile, behaviour in alone.items() if behaviour.tolls),
        supplies=tuple(tile for tile, behaviour in alone.items() if behaviour.supplies),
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


def _board(tiles: Mapping[Spot, str], local: str = "") -> Setup:
    """The tiles are placed relative to the centre."""
    return Setup(frozenset(((CENTRE[0] + x, CENTRE[1] + y), tile) for (x, y), tile in tiles.items()), local)


def _boards(rule: NamedRule, partners: Sequence[str], rulebook: Rulebook) -> Iterator[Setup]:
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


def _controls(rule: NamedRule, board: Setup) -> tuple[Setup, Setup]:
    """The board without the rule, and the board with the rule and nothing else."""
    if board.local:
        return Setup(board.tiles), Setup(frozenset(), board.local)
    ours = min((spot != CENTRE, spot) for spot, tile in board.tiles if tile in rule.tiles)[1]
    return board.without(ours), board.without(*(spot for spot, _tile in board.tiles if spot != ours))


# ---- Surprises


def _surprises(rule: NamedRule, board: Setup, played: Behaviours) -> Iterator[Surprise]:
    """Each cell whose fate neither the rule alone nor the other tiles alone would give it."""
    lacking, lone = _controls(rule, board)
    behaviour, others, alone = played[board], played[lacking], played[lone]
    if behaviour.flawed:
        return
    apart = others.closed | alone.closed if board != lone else others.closed
    for use, marks in (
        ("lure", behaviour.closed - apart),
        ("bluff", apart - behaviour.closed),
        ("weapon", behaviour.opened - others.opened),
        ("leap", {landing for _start, landing in behaviour.leaps - others.leaps}),
    ):
        # The tile's own cell comes last: a harmless-looking cell makes a better lure.
        near = sorted(marks, key=lambda spot: (spot == CENTRE, _distance(spot, CENTRE), spot))
        yield from (Surprise(use, board, mark) for mark in near)


def _distance(one: Spot, other: Spot) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _chosen(rule: NamedRule, boards: Sequence[Setup], played: Behaviours) -> list[Surprise]:
    """A few surprises of each sort, and of every use that there is."""
    seen: Counter[object] = Counter()
    ranked: list[tuple[int, int, Surprise]] = []
    for surprise in (surprise for board in boards for surprise in _surprises(rule, board, played)):
        tiles = dict(surprise.board.tiles)
        sort = (surprise.use, tiles.get(surprise.mark), rule.local or frozenset(tiles.values()))
        seen[sort] += 1
        if seen[sort] <= _SURPRISES_OF_A_SORT * (2 if len(tiles) == 1 else 1):
            seen[surprise.use] += 1
            ranked.append((seen[surprise.use], len(ranked), surprise))
    return [surprise for *_rank, surprise in sorted(ranked)[:_MOST_SURPRISES]]


def _holding(found: Sequence[tuple[NamedRule, Surprise]], played: Behaviours) -> set[tuple[NamedRule, Surprise]]:
    """Those that the rules bear out."""
    found = [
        (rule, each)
        for rule, each in found
        if fits(each.board) and (each.board.local or any(tile in rule.tiles for _spot, tile in each.board.tiles))
    ]
    played.play(board for rule, each in found for board in (each.board, *_controls(rule, each.board)))
    return {(rule, each) for rule, each in found if each in _surprises(rule, each.board, played)}


def _shrunk(found: list[tuple[NamedRule, Surprise]], played: Behaviours) -> list[tuple[NamedRule, Surprise]]:
    """Each surprise with no tile to spare. Most need only the marked cell's, so that is tried first."""

    def smaller(surprise: Surprise, at_once: bool) -> list[Surprise]:
        kept_too = None if surprise.board.local else CENTRE
        spots = sorted(spot for spot, _tile in surprise.board.tiles if spot not in (kept_too, surprise.mark))
        cuts = [spots, *([each for each in spots if each != kept] for kept in spots)] if at_once else zip(spots)
        return [surprise._replace(board=surprise.board.without(*cut)) for cut in cuts if cut]

    done, at_once = [], True
    while found:
        options = [[(rule, each) for each in smaller(surprise, at_once)] for rule, surprise in found]
        holding = _holding([each for group in options for each in group], played)
        best = [next(filter(holding.__contains__, group), None) for group in options]
        done += [old for old, new in zip(found, best, strict=True) if not new and not at_once]
        found = [new or old for old, new in zip(found, best, strict=True) if new or at_once]
        at_once = False
    return list(dict.fromkeys(done))


def _turned(found: list[tuple[NamedRule, Surprise]], played: Behaviours) -> list[tuple[NamedRule, Surprise]]:
    """Each surprise in every orientation in which it holds."""

    def turn(spot: Spot, swap: bool, flip_x: int, flip_y: int) -> Spot:
        right, down = spot[0] - CENTRE[0], spot[1] - CENTRE[1]
        right, down = (down, right) if swap else (right, down)
        return CENTRE[0] + right * flip_x, CENTRE[1] + down * flip_y

    every = []
    for (rule, (use, board, mark)), how in product(found, TURNS["all"]):
        tiles = frozenset((turn(spot, *how), tile) for spot, tile in board.tiles)
        every.append((rule, Surprise(use, Setup(tiles, board.local), turn(mark, *how))))
    return list(dict.fromkeys(filter(_holding(every, played).__contains__, every)))


def _screened(tile: str, rulebook: Rulebook, played: Behaviours) -> list[Surprise]:
    """For a tile that closes many cells: boards on which a screen, such as a Wall, leaves it just one or two."""
    trials = []
    for screen, (right, down), far in product(_samples(rulebook), _SIDES, (1, 2)):
        screens = [*(side for side in _SIDES if side != (right, down)), (right * (far + 1), down * (far + 1))]
        board = _board({(0, 0): tile} | dict.fromkeys(screens, screen))
        trials.append(Surprise("lure", board, (CENTRE[0] + right * far, CENTRE[1] + down * far)))
    played.play(board for each in trials for board in (each.board, each.board.without(CENTRE)))
    return [
        each
        for each in trials
        if each.mark in played[each.board].closed - played[each.board.without(CENTRE)].closed
        and len(played[each.board].closed) <= len(each.board.tiles) + 2
    ]


# ---- Recipes


def _landmark(rule: NamedRule, tile: str, alone: Behaviour) -> Recipe:
    """A tile that closes too many cells to fit beside a route goes down first, and the route goes round it."""
    is_tall = len({row for _column, row in alone.closed}) > 3
    return Recipe("landmark", rule.name, tile, every=_PAGES_FOR_A_LANDMARK, margin=4 * is_tall, learnt=True)


def _recipe(rule: NamedRule, surprise: Surprise, played: Behaviours) -> Recipe:
    use, board, mark = surprise
    behaviour, tiles = played[board], dict(board.tiles)
    keys = behaviour.keys if use == "weapon" else {start for start, landing in behaviour.leaps if landing == mark}
    keys = set(keys) if use in ("weapon", "leap") else set()
    fetched = sorted(tiles.pop(spot) for spot in keys) if use == "weapon" and behaviour.carried else []
    zone = {spot for spot in behaviour.closed if any(_distance(spot, other) <= _ZONE for other in tiles)}
    words = dict.fromkeys(zone, ANY_TILE) | {mark: "@ground"} | tiles
    for spot, word in words.items():
        claim = Claim.LATER if spot in behaviour.opened else Claim.SHUT if spot in behaviour.closed else Claim.SAFE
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
