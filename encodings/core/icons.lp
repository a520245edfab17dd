% The picture of each of the book's tiles.
%
%   icon(Kind, Name)   Name is a shipped icon, or an .svg file beside the rule file that says so
%
% A tile with no icon is drawn as its first letters, which is what a Number needs.

icon(skeleton, "skeleton"; mummy, "mummy"; witch, "witch"; ogre, "ogre").
icon(troll, "troll"; demon, "demon"; cyclops, "cyclops"; minotaur, "minotaur").
icon(spider, "spider"; snake, "snake"; zombie, "zombie"; medusa, "medusa").
icon(ghost, "ghost"; dragon, "dragon").

icon(goblin, "goblin"; imp, "imp"; brigand, "brigand"; thief, "thief").
icon(disciple, "disciple"; kobold, "kobold").

icon(rat, "rat"; wolf, "wolf"; mimic, "mimic"; mage, "mage").
icon(vampire, "vampire"; giant, "giant"; oracle, "oracle"; reaper, "reaper").
icon(titan, "titan"; chuck, "chuck"; boss, "boss"; orc, "orc").
icon(dwarf, "dwarf").

icon(wall, "wall"; lava, "lava"; tunnel, "tunnel"; entrance, "entrance").
icon(exit, "exit"; rubble, "rubble"; moss, "moss"; floor, "floor").
icon(bridge, "bridge"; spikes, "spikes"; swamp, "swamp"; chasm, "chasm").

icon(bow, "bow"; sword, "sword"; mask, "mask"; molotov, "molotov").
icon(mirror, "mirror"; gold, "gold"; gem, "gem"; scroll, "scroll").
icon(torch, "torch"; shadow, "shadow"; bazooka, "bazooka"; epilator, "epilator").
icon(excalibur, "excalibur").
