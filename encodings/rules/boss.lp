% The Boss is hostile, and is slain by a walker who carries his three weapons, wherever they were found.

kind(boss, creature).
immune(boss).

boss_weapon(bazooka; epilator; excalibur).

kind(Weapon, object) :- boss_weapon(Weapon).
name(epilator, fr, "épilateur").

pickup(Weapon) :- boss_weapon(Weapon).

hostile(Boss, boss) :- living(Boss, boss).

fluent(removed(Boss)) :- guise(Boss, boss).

slayable(Boss) :-
    living(Boss, boss),
    holds(carried(Weapon)) : boss_weapon(Weapon).


#program causes.

cause(hostile(Boss, boss), boss, boss) :- living(Boss, boss).

cause(harmless(Cell), boss, harmless_tile) :- boss_weapon(Weapon), present(Cell, Weapon).
cause(removes(Cell, Cell), boss, picked_up) :- boss_weapon(Weapon), tile(Cell, Weapon).

_slain_by_rule(Boss, boss) :- living(Boss, boss).

_unslain(Boss, unarmed(Boss)) :- living(Boss, boss), not slayable(Boss).
_lacks(Boss, Weapon) :- living(Boss, boss), boss_weapon(Weapon), not holds(carried(Weapon)).
needs(unarmed(Boss), _lacks(Boss, Weapon)) :- _lacks(Boss, Weapon).

cause(_lacks(Boss, Weapon), boss, weapon_waits(Weapon)) :- _lacks(Boss, Weapon).
_mentions(weapon_waits(Weapon), Cell) :- boss_weapon(Weapon), present(Cell, Weapon).

wording(rule(boss), en, "the Boss and his three weapons").
wording(rule(boss), fr, "le Boss et ses trois armes").
wording(said(boss, boss), en, "the Boss").
wording(said(boss, boss), fr, "le Boss").
wording(said(boss, unarmed), en, "the Boss at {cell1} is slain only by a walker who carries all three of his weapons").
wording(said(boss, unarmed), fr, "le Boss en {cell1} ne cède qu’au porteur de ses trois armes").
wording(said(boss, weapon_waits), en, "the {1} has not been picked up, at {cells}").
wording(said(boss, weapon_waits), fr, "le {1}, en {cells}, n’a pas été {1:ramassé/ramassée}").
wording(said(boss, none(weapon_waits)), en, "the walker has no {1}, and none is left in the book").
wording(said(boss, none(weapon_waits)), fr, "le marcheur n’a pas le {1}, et il n’en reste plus dans le livre").
