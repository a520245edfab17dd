import couloir
from couloir import Cell
from couloir.base.book import addresses
from couloir.checking.ideas import ideas, lost

BOOK = couloir.parse("""
page 2
entrance .     .       bow     .    .
#        .     #       #       #    #
#        thief brigand vampire #    #
page 3
.        .     ogre    shadow  .    exit
#        #     #       chasm   #    #
#        #     #       torch   #    #
""")


def walk_of(book):
    return [cell for cell in book.cells() if cell.row == 1]


def told(found):
    return [(idea.kind, idea.rule, *map(addresses, (idea.cells, idea.opens, idea.guards))) for idea in found]


def changed(**tiles):
    return BOOK.with_tiles({Cell.parse(f"{name[1]}:{name[2:]}"): tile for name, tile in tiles.items()})


CHAIN = ("pattern", 8, ["2:B3", "2:C3", "2:D3"], [], ["2:B3"])
BOW = ("weapon", 22, ["2:D1"], ["3:C1"], [])
LIGHT = ("pattern", 21, ["3:D1", "3:D3"], ["3:D1"], [])


def test_a_chain_behind_a_pocket_a_weapon_and_a_light():
    assert told(ideas(BOOK, walk_of(BOOK))) == [CHAIN, BOW, LIGHT]


def test_what_a_change_loses():
    before, walk = ideas(BOOK, walk_of(BOOK)), walk_of(BOOK)
    cases = [
        (changed(p2B3="troll"), [CHAIN]),
        (changed(p2C3="vampire"), []),  # a shorter chain is the same idea
        (changed(p3C1="."), [BOW]),
        (changed(p3D1="."), [LIGHT]),
        (changed(p2B1="wall", p2B2="wall"), [CHAIN]),  # an illegal walk keeps its other ideas
    ]
    for book, expected in cases:
        assert told(lost(before, ideas(book, walk))) == expected


def test_a_few_pages_alone():
    assert told(ideas(BOOK.excerpt(range(3, 9)), walk_of(BOOK))) == [LIGHT]
    assert told(ideas(BOOK.excerpt(range(2, 3)), walk_of(BOOK))) == [CHAIN]


def test_a_house_rule_without_causes_is_named(tmp_path):
    rule = "kind(toad, villain). endangered(Cell, toad) :- living(Toad, toad), touches(Toad, Cell)."
    (tmp_path / "toad.lp").write_text(rule)
    (tmp_path / "a.book").write_text("rules: toad.lp\npage 2\nentrance exit\n. #\ntoad #\n")
    book = couloir.load(tmp_path / "a.book")
    assert told(ideas(book, walk_of(book))) == [("pattern", "toad", ["2:A2"], [], ["2:A2"])]
