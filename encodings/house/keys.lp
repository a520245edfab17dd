% Any Key opens any one Door, and is used up. A Door that has been opened stays open.

kind(key, object; door, terrain).
name(key, fr, "clé"; door, fr, "porte").
icon(key, key; door, door).

counter(keys, 0, Keys) :- Keys = #count { Cell : tile(Cell, key) }.

fluent(removed(Cell)) :- tile(Cell, (key; door)).
gains(Cell, removed(Cell)) :- present(Cell, (key; door)).

refills(From, To, keys, 1) :- move(From, To, _), present(To, key).
spends(From, To, keys, 1) :- move(From, To, _), present(To, door).


#program causes.

counter_rule(keys, keys).

cause(harmless(Cell), keys, key) :- present(Cell, key).
cause(harmless(Cell), keys, door) :- present(Cell, door).
cause(removes(Cell, Cell), keys, key_taken) :- tile(Cell, key).
cause(removes(Cell, Cell), keys, door_opened) :- tile(Cell, door).

wording(rule(keys), en, "Keys and Doors").
wording(rule(keys), fr, "les Clés et les Portes").
wording(label(rule(keys)), fr, "Clés et Portes").
wording(gender((key; door)), fr, "f").
wording(label(keys), en, "Keys").
wording(label(keys), fr, "Clés").
wording(short_of(keys), en, "this Door takes a Key, and you have none").
wording(short_of(keys), fr, "il faut une Clé pour cette Porte, et vous n’en avez pas").
wording(said(keys, key), en, "a Key, which opens any one Door").
wording(said(keys, key), fr, "une Clé, qui ouvre une Porte au choix").
wording(said(keys, door), en, "a Door, which takes a Key to enter").
wording(said(keys, door), fr, "une Porte, qui ne s’ouvre qu’avec une Clé").
wording(said(keys, key_taken), en, "the Key at {cell} is picked up").
wording(said(keys, key_taken), fr, "la Clé en {cell} est ramassée").
wording(said(keys, door_opened), en, "the Door at {cell} is opened, which uses up a Key").
wording(said(keys, door_opened), fr, "la Porte en {cell} est ouverte, au prix d’une Clé").

wording(legend(key), en, "Opens any one Door.").
wording(legend(key), fr, "Ouvre une Porte au choix.").
wording(legend(door), en, "Uses up a Key, then stays open.").
wording(legend(door), fr, "Coûte une Clé, puis reste ouverte.").

% The pack, as the sandbox offers it.
wording(label(pack(keys)), en, "Keys and Doors").
wording(label(pack(keys)), fr, "Clés et Portes").
wording(help(pack(keys)), en, "Adds Keys and Doors. Any Key opens any one Door, and is used up.").
wording(help(pack(keys)), fr, "Ajoute des Clés et des Portes. Toute Clé ouvre une seule Porte, n’importe laquelle.").
