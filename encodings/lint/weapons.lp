% Weapons should be needed, and the Boss should have to be slain.

lint_weapon(bow, 22; sword, 23; mask, 24; molotov, 25) :- not replaces_book_rules.
lint_weapon(Kind, boss) :- boss_weapon(Kind), not replaces_book_rules.

lint_way(jump, 15; tunnel, 18; (sneak; sneak_on), 24) :- not replaces_book_rules.

lint_foe(boss_bypassed, boss, Boss) :- tile(Boss, boss), not replaces_book_rules.

% A walker who can slay must, so barring the move leaves exactly the walks that never slay him.
barred(From, Boss) :-
    lint_foe(boss_bypassed, _, Boss),
    holds(lint_spared(Boss)),
    slays(From, Boss).

lint_wording(boss_bypassed, en, "A walk wins without slaying the Boss at {cells}").
lint_wording(boss_bypassed, fr, "On peut gagner sans terrasser le Boss en {cells}").
