% The gender of each of the book's tiles in French, and its article where the spelling does not give it.

#program causes.

wording(gender(Kind), fr, Gender) :- _gender(Kind, Gender), not replaces_book_rules.
wording(article(Kind), fr, Article) :- _article(Kind, Article), not replaces_book_rules.

_gender((medusa; mimic; mummy; oracle; reaper; spider; witch), "f").
_gender((empty; entrance; exit; lava; moss; spikes), "f").
_gender((excalibur; gem; shadow; sword; torch), "f").

_gender((boss; brigand; chuck; cyclops; demon; disciple; dragon; dwarf; ghost; giant; goblin; imp; kobold), "m").
_gender((mage; minotaur; ogre; orc; rat; skeleton; snake; thief; titan; troll; vampire; wolf; zombie), "m").
_gender((0..8; bridge; chasm; floor; rubble; swamp; tunnel; wall), "m").
_gender((bazooka; bow; epilator; gold; mask; mirror; molotov; scroll), "m").

_article((rubble; spikes), "les").
_article((chuck; excalibur), "").
