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
