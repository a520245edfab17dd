"""Small house rules that change the board in ways that the book's own rules do not."""

import couloir

LEVERS = """kind((lever; red; blue), terrain).
fluent(pulled).
gains(Cell, pulled) :- present(Cell, lever), not holds(pulled).
loses(Cell, pulled) :- present(Cell, lever).
solid(Cell, gate) :- present(Cell, red), not holds(pulled).
solid(Cell, gate) :- present(Cell, blue), holds(pulled).
"""

KEYS = """kind(key, object; door, terrain).
counter(keys, 0, 9).
fluent(removed(Cell)) :- tile(Cell, (key; door)).
gains(Cell, removed(Cell)) :- present(Cell, (key; door)).
refills(From, To, keys, 1) :- move(From, To, _), present(To, key).
spends(From, To, keys, 1) :- move(From, To, _), present(To, door).
"""

EVERYTHING = LEVERS + KEYS

LAMP = """kind(oil, terrain).
parameter(lamp, 2).
allows_number(lamp, 0, 1000).
counter(lamp, Most, Most) :- setting(lamp, Most).
spends(From, To, lamp, 1) :- move(From, To, _).
refills(From, To, lamp, Most) :- move(From, To, _), present(To, oil), setting(lamp, Most).
"""

# The ground sum names one literal twice, and the gate opens only if both count.
DOUBLED = """kind(key, object; gate, terrain).
pickup(key).
fluent(spare).
solid(Cell, gate) :-
    present(Cell, gate),
    not #count { 1 : holds(carried(key)); 2 : holds(carried(key)); 3 : holds(spare) } >= 2.
"""


def house_book(folder, rules, text):
    (folder / "mine.lp").write_text(rules, encoding="utf-8")
    (folder / "mine.book").write_text(f"rules: mine.lp\n{text}\n", encoding="utf-8")
    return couloir.load(folder / "mine.book")
