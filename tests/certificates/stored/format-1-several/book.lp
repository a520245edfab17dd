% A couloir book and its rules, for check.py. Cells are numbered from 0: down each column, then along the pages.
% house rules: 4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945
size(5,5). pages(2,2).
tile(0,entrance). tile(1,gold). tile(2,empty). tile(3,wall). tile(4,empty). tile(5,empty). tile(6,wall). tile(7,empty). tile(8,wall). tile(9,wall). tile(10,empty). tile(11,wall). tile(12,empty). tile(13,wall). tile(14,wall). tile(15,empty). tile(16,wall). tile(17,empty). tile(18,wall). tile(19,wall). tile(20,exit). tile(21,empty). tile(22,empty). tile(23,wall). tile(24,empty).

% ==== The rules in force

% ---- core/causes.lp
#program base.
% Causes: atoms that rules derive and no rule of the game reads. This part is ground only for explanations.
%
%   cause(Claim, Rule, Reason)   if Claim is true, Reason is enough for it; Rule is the rulebook's number, or a name
%   cites(Reason, Cell)          the reason rests on this tile, and on how it became what it is
%   needs(Reason, Claim)         the reason rests on another claim
%
% Reason is a term such as theft(Thief). Its name is the key of its wording/3, and its arguments tell it from other
% reasons of that name. docs/causes.md lists the claims, and the fields of a sentence.
%
% A house rule must play the same with and without this part, and may choose any word. So every other predicate here
% starts with an underscore, and the book's sentences are filed under said(Rule, Name).

% ---- core/geometry.lp
#program base.
% The book as one strip. All arithmetic on cells is here: other files name a shape and read near/3.
%
% A book gives size(Rows, Columns), pages(First, Last) and tile(Cell, Kind). Cells are numbered from 0, down each
% column and then along the strip.
%
% The grounder picks its own join order. So no rule here or elsewhere should hold two large relations that share only
% a kind, a row or nothing: on some book it will join those first, and take quadratic time. On a long book place/3,
% page/2 and spread/2 become divisions (asp/unfolding.py), which lead from a cell and never to one. So a shipped rule
% that reads one of them has no other large relation that knows the page and not the cell.
%
% A `_` in a large relation makes the grounder copy all of it, so such an argument has a name even if it is not used.

#defined size/2.
#defined pages/2.
#defined tile/2.
#defined looks/2.
#defined surveyed/1.
#defined watcher/1.
#defined parted/2.
#defined rule_on_page/2.

% X counts the strip's columns and Y its rows, both from 0.
place(Cell, Cell / Rows, Cell \ Rows) :- size(Rows, Columns), tile(Cell, Kind).
page(Cell, First + Cell / (Rows * Columns)) :- size(Rows, Columns), pages(First, Last), tile(Cell, Kind).
spread(Cell, Page / 2) :- page(Cell, Page).

page_number(First..Last) :- pages(First, Last).
column_page(X, Page) :-
    size(_, Columns),
    pages(First, _),
    page_number(Page),
    X = (Page - First) * Columns + (0..Columns - 1).

% The two faces of a leaf.
other_face(Page, Page + 1) :- page_number(Page), page_number(Page + 1), Page \ 2 = 1.
other_face(Verso, Recto) :- other_face(Recto, Verso).

% A page and the two beside it; a spread and the two beside it; a row and the two beside it.
within_one_page(Page, Page + (-1..1)) :- page_number(Page).
within_one_spread(Page / 2, Page / 2 + (-1..1)) :- page_number(Page).
within_one_row(Y, Y + (-1..1)) :- size(Rows, _), Y = 0..Rows - 1.

% The cells of a page, for whoever asks with page_wanted/1.
#defined page_wanted/1.
on_page(Page, (Page - First) * Rows * Columns + (0..Rows * Columns - 1)) :-
    page_wanted(Page),
    page_number(Page),
    size(Rows, Columns),
    pages(First, _).

% The cells of a row of a spread, for whoever asks with row_wanted/2.
#defined row_wanted/2.
spread_column(Page / 2, X) :- column_page(X, Page).
on_row(Spread, Y, X * Rows + Y) :- row_wanted(Spread, Y), spread_column(Spread, X), size(Rows, _), 0 <= Y < Rows.

% A local rule named on a page holds on its whole spread.
local(Name, Page / 2) :- rule_on_page(Name, Page).

direction(right, 1, 0; left, -1, 0; down, 0, 1; up, 0, -1).
opposite(right, left; left, right; down, up; up, down).


% ---- Shapes. centre(Cell, Shape) asks for near/3 round a cell, and looks(Kind, Shape) round all that may be a Kind.

centre(Cell, Shape) :- looks(Kind, Shape), guise(Cell, Kind).
shape(Shape) :- centre(_, Shape).

offset(ring, DX, DY) :- DX = -1..1, DY = -1..1.
offset(within(Reach), DX, DY) :- shape(within(Reach)), DX = -Reach..Reach, DY = -Reach..Reach.
offset(cross(Far), Far * DX, Far * DY) :- shape(cross(Far)), direction(_, DX, DY).
offset(toward(Way, Far), Far * DX, Far * DY) :- shape(toward(Way, Far)), direction(Way, DX, DY).

near(Cell, Shape, Other) :-
    centre(Cell, Shape),
    offset(Shape, DX, DY),
    size(Rows, Columns),
    pages(First, Last),
    0 <= Cell \ Rows + DY < Rows,
    Other = Cell + DX * Rows + DY,
    0 <= Other < (Last - First + 1) * Rows * Columns,
    Other != Cell.


% ---- Touching.

apart(One, Other; Other, One) :- parted(One, Other).

touches(Cell, Cell - 1; Cell - 1, Cell) :- place(Cell, X, Y), Y > 0, not apart(Cell, Cell - 1).
touches(Cell, Cell - Rows; Cell - Rows, Cell) :- place(Cell, X, Y), size(Rows, _), X > 0, not apart(Cell, Cell - Rows).


% ---- With edges=all or edges=effects, the top and bottom edges fold round to the other face of the leaf.

edges_fold :- reading(edges, (all; effects)).

behind(X, Mirrored) :-
    edges_fold,
    size(_, Columns),
    column_page(X, Page),
    other_face(Page, Face),
    Mirrored = X + (Face - Page) * Columns + Columns - 1 - 2 * (X \ Columns).

folded(Y, -1 - Y; Rows - 1 - Y, Rows + Y) :- edges_fold, size(Rows, _), Y = 0..Rows - 1.

aim(Cell, Shape, Cell / Rows + DX, Cell \ Rows + DY) :-
    edges_fold,
    size(Rows, _),
    centre(Cell, Shape),
    offset(Shape, DX, DY).

near(Cell, Shape, Mirrored * Rows + Y) :-
    size(Rows, _),
    aim(Cell, Shape, X, Beyond),
    folded(Y, Beyond),
    behind(X, Mirrored),
    Mirrored * Rows + Y != Cell.

back_to_back(X * Rows + Y, Mirrored * Rows + Y) :- size(Rows, _), behind(X, Mirrored), folded(Y, (-1; Rows)).

touches(Cell, Other) :- back_to_back(Cell, Other), not apart(Cell, Other).

% With edges=effects the walker crosses no such fold. Two cells at the outer edge of a leaf also touch round that edge.
fenced(Cell, Other) :- reading(edges, effects), size(Rows, _), back_to_back(Cell, Other), |Cell - Other| != Rows.

% The same for a straight line: this one would take the walker over the top or the bottom.
fenced_line(Cell, toward(Way, Far)) :-
    reading(edges, effects),
    size(Rows, _),
    aim(Cell, toward(Way, Far), _, Y),
    not 0 <= Y < Rows.


% ---- Lines: a row across its spread, a column on its page. They never fold.

% along(Cell, Way, Next) is worked out only on the lines of surveyed cells, and on the rays that a rule adds.
on_ray(Cell, Way) :- surveyed(Cell), direction(Way, _, _).
on_ray(Next, Way) :- along(Cell, Way, Next).

along(Cell, Way, Cell + DY) :-
    on_ray(Cell, Way),
    direction(Way, 0, DY),
    size(Rows, _),
    0 <= Cell \ Rows + DY < Rows.

along(Cell, Way, Cell + DX * Rows) :-
    on_ray(Cell, Way),
    direction(Way, DX, 0),
    size(Rows, _),
    not spread_edge(Cell / Rows, Way).

spread_edge(0, left).
spread_edge((Last - First + 1) * Columns - 1, right) :- size(_, Columns), pages(First, Last).
spread_edge(X, left; X - 1, right) :- size(_, Columns), column_page(X, Page), Page \ 2 = 0, X \ Columns = 0.

% The next cell toward the spine, for a cell that asks with faces_spine/1. It may lie across the spine.
#defined faces_spine/1.
inward(Cell, Next) :-
    faces_spine(Cell),
    size(Rows, Columns),
    pages(First, Last),
    Next = Cell + Rows * (1 - 2 * ((First + Cell / (Rows * Columns)) \ 2)),
    0 <= Next < (Last - First + 1) * Rows * Columns.

% ---- core/icons.lp
#program base.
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

% ---- core/legend.lp
#program base.
% What a printed book tells its reader. These are reminders; the rules themselves are the other files.
%
%   wording(legend(Kind), Language, Text)              a tile; tiles of a class with the same text share an entry
%   wording(legend_local(Rule), Language, Text)        a local rule
%   wording(legend_way(Way), Language, Text)           a move, in a solution, with {source} and {target}
%   wording(legend_setting(Name), Language, Text)      a parameter, with {value}
%
% The sandbox also shows these, and label(setting(Name)), label(setting(Name, Word)) and help(setting(Name)):
%
%   wording(label(reading(Name)), Language, Text)          the name of a reading
%   wording(label(reading(Name, Value)), Language, Text)   the name of one of its values
%   wording(legend_reading(Name, Value), Language, Text)   what that value means

#defined replaces_book_rules/0.

% A pack that replaces the book's rules brings its own words.
wording(Key, Language, Text) :-
    reminder(Key, Language, Text),
    not replaces_book_rules.

% How to play, before the legend.
reminder(legend_opening, en, "Find the way from the Entrance to the Exit. Go from a cell to one that shares a side with it, and never stand on a cell that kills. You may turn back.").
reminder(legend_opening, fr, "Trouvez le chemin de l’Entrée à la Sortie. Passez d’une case à une autre qui partage un côté avec elle, sans jamais poser le pied sur une case mortelle. Vous pouvez faire demi-tour.").

% A class speaks for those of its tiles that have no line of their own.
reminder(legend_class(villain), en, "Hostile: meeting one is fatal.").
reminder(legend_class(villain), fr, "Hostiles : les rencontrer est fatal.").
reminder(legend_class(weakling), en, "Harmless: walk straight past.").
reminder(legend_class(weakling), fr, "Inoffensifs : passez sans crainte.").

% Creatures.
reminder(legend(ghost), en, "Hostile, unless a Mage is alive on its page.").
reminder(legend(ghost), fr, "Hostile, sauf si un Mage vit sur sa page.").
reminder(legend(rat), en, "Harmless, until the spread holds ten or more.").
reminder(legend(rat), fr, "Inoffensif, tant que la double page en compte moins de dix.").
reminder(legend(wolf), en, "Harmless alone, hostile when it touches another. A pack of 3 also kills on the cells just to its right; of 4, to its left; of 5, below; of 6, above.").
reminder(legend(wolf), fr, "Seul, inoffensif ; hostile s’il en touche un autre. Une meute de 3 tue aussi sur les cases juste à sa droite ; de 4, à sa gauche ; de 5, dessous ; de 6, dessus.").
reminder(legend(mimic), en, "Becomes the creature next to it on the side of the spine, even through other Mimics. With nobody to copy, harmless.").
reminder(legend(mimic), fr, "Devient la créature voisine du côté de la reliure, même à travers d’autres Mimiques. Sans modèle, inoffensive.").
reminder(legend(mage), en, "Calms the Ghosts of his page. Hostile only with a Scroll in the eight cells round him.").
reminder(legend(mage), fr, "Apaise les Fantômes de sa page. Hostile seulement si un Parchemin est dans les huit cases autour de lui.").
reminder(legend((orc; dwarf)), en, "Hostile. Those of one people who touch form a group, which falls if it touches an enemy group of its size or more. The fallen are harmless.").
reminder(legend((orc; dwarf)), fr, "Hostiles. Ceux d’un même peuple qui se touchent forment un groupe, qui tombe s’il touche un groupe ennemi de sa taille ou plus. Les vaincus sont inoffensifs.").
reminder(legend(vampire), en, "Hostile. A Brigand, Thief or Disciple at his side is a Vampire too, and passes it on.").
reminder(legend(vampire), fr, "Hostile. Un Brigand, Voleur ou Disciple à son côté est aussi un Vampire, et mord à son tour.").
reminder(legend(giant), en, "Hostile. Two in one row of a spread, or in one column, crush the other creatures between them, which leaves those cells clear.").
reminder(legend(giant), fr, "Hostile. Deux Géants sur une rangée de la double page, ou sur une colonne, écrasent les autres créatures entre eux, ce qui libère ces cases.").
reminder(legend(oracle), en, "Always safe. With four hostile creatures or more in the eight cells round her, all eight are safe, Walls aside. Nothing harms her.").
reminder(legend(oracle), fr, "Toujours sûre. Avec au moins quatre créatures hostiles dans les huit cases autour d’elle, les huit sont sûres, Murs exceptés. Rien ne l’atteint.").
reminder(legend(reaper), en, "Kills throughout the square of five cells by five that is centred on her.").
reminder(legend(reaper), fr, "Tue dans tout le carré de cinq cases sur cinq dont elle est le centre.").
reminder(legend(titan), en, "Blocks passage and sight along three rows, his own in the middle, over three spreads, his own in the middle.").
reminder(legend(titan), fr, "Bloque le passage et la vue sur trois rangées, la sienne au milieu, et sur trois doubles pages, la sienne au milieu.").
reminder(legend(chuck), en, "His whole page is safe, even its Walls. Nothing harms him.").
reminder(legend(chuck), fr, "Toute sa page est sûre, Murs compris. Rien ne l’atteint.").
reminder(legend(boss), en, "Hostile. He falls only to a walker who carries all three of his banes: Bazooka, Epilator and Excalibur.").
reminder(legend(boss), fr, "Hostile. Il ne cède qu’à qui porte ses trois fléaux : Bazooka, Épilateur et Excalibur.").

% Terrain.
reminder(legend(entrance), en, "Where you start.").
reminder(legend(entrance), fr, "Votre point de départ.").
reminder(legend(exit), en, "Reach it, and you have won.").
reminder(legend(exit), fr, "Atteignez-la, et vous avez gagné.").
reminder(legend((empty; rubble; moss; floor)), en, "Firm ground, unless something nearby threatens it.").
reminder(legend((empty; rubble; moss; floor)), fr, "Terrain ferme, sauf menace alentour.").
reminder(legend((spikes; swamp; chasm)), en, "Fatal ground.").
reminder(legend((spikes; swamp; chasm)), fr, "Terrain fatal.").
reminder(legend(bridge), en, "From here you may leap one deadly cell, to a safe one straight behind it.").
reminder(legend(bridge), fr, "D’ici, vous pouvez sauter une case mortelle, vers une case sûre juste derrière.").
reminder(legend(wall), en, "Stops both feet and eyes.").
reminder(legend(wall), fr, "Arrête les pas comme les regards.").
reminder(legend(lava), en, "Kills on its own cell, and on the four that touch it.").
reminder(legend(lava), fr, "Tue sur sa case, et sur les quatre qui la touchent.").
reminder(legend(tunnel), en, "Comes out at the Tunnel on the back of the same leaf.").
reminder(legend(tunnel), fr, "Débouche sur le Tunnel au dos de la même feuille.").
reminder(legend(0..8), en, "Safe only when it counts exactly the living creatures in the eight cells round it.").
reminder(legend(0..8), fr, "Sûr seulement s’il compte exactement les créatures vivantes des huit cases autour de lui.").

% Objects.
reminder(legend((gold; gem)), en, "A trap when a Thief touches it; otherwise safe.").
reminder(legend((gold; gem)), fr, "Piège quand un Voleur y touche ; sinon, sans danger.").
reminder(legend(scroll), en, "A trap when a Mage is in the eight cells round it.").
reminder(legend(scroll), fr, "Piège quand un Mage est dans les huit cases autour.").
reminder(legend(torch), en, "Lights its column, and its row across the spread, as far as a Wall or a Titan’s rows.").
reminder(legend(torch), fr, "Éclaire sa colonne, et sa rangée sur la double page, jusqu’à un Mur ou aux rangées d’un Titan.").
reminder(legend(shadow), en, "Fatal, except by the light of a Torch.").
reminder(legend(shadow), fr, "Fatale, sauf à la lumière d’une Torche.").
reminder(legend(bow), en, "Fires once, as you arrive. Any hostile creature exactly five cells up, down, left or right is gone, whatever lies between.").
reminder(legend(bow), fr, "Tire une fois, dès votre arrivée. Toute créature hostile à cinq cases exactement, en haut, en bas, à gauche ou à droite, disparaît, quel que soit l’obstacle.").
reminder(legend(sword), en, "Slays Dragons on its page and on the two next to it. Stray further and it is lost.").
reminder(legend(sword), fr, "Terrasse les Dragons de sa page et des deux voisines. Plus loin, elle est perdue.").
reminder(legend(mask), en, "From here, slip onto a hostile creature that touches it, and on among others of that kind. Danger zones still kill.").
reminder(legend(mask), fr, "D’ici, glissez-vous sur une créature hostile voisine, puis parmi ses semblables. Les zones de danger tuent toujours.").
reminder(legend(molotov), en, "Thrown once, as you arrive, at each Zombie one or two cells away in a straight line. It burns, with the creatures and objects in the eight cells round it.").
reminder(legend(molotov), fr, "Lancé une fois, dès votre arrivée, sur chaque Zombie à une ou deux cases en ligne droite. Il brûle, avec les créatures et objets des huit cases autour.").
reminder(legend(mirror), en, "Undoes a Medusa who sees it, where her local rule holds.").
reminder(legend(mirror), fr, "Perd la Méduse qui le voit, là où vaut sa règle locale.").
reminder(legend((bazooka; epilator; excalibur)), en, "Yours once you step on it. The Boss takes all three.").
reminder(legend((bazooka; epilator; excalibur)), fr, "À vous dès que vous y passez. Il faut les trois contre le Boss.").

% Local rules.
reminder(legend_local(medusa), en, "A Medusa turns the creatures that she sees along her row and column into statues, which block the way. If she sees a Mirror, she perishes instead.").
reminder(legend_local(medusa), fr, "Une Méduse change les créatures qu’elle voit sur sa rangée et sa colonne en statues, qui barrent le passage. Si elle voit un Miroir, c’est elle qui périt.").

% Readings: the name of each, then the name and the meaning of each value. A book prints those that are not the default.
reminder(label(reading(edges)), en, "Edges of the page").
reminder(label(reading(edges)), fr, "Bords de la page").
reminder(label(reading(edges, sides)), en, "Left and right only").
reminder(label(reading(edges, sides)), fr, "Gauche et droit").
reminder(legend_reading(edges, sides), en, "Only the left and right edges lead on to another page.").
reminder(legend_reading(edges, sides), fr, "Seuls les bords gauche et droit mènent à une autre page.").
reminder(label(reading(edges, all)), en, "All four").
reminder(label(reading(edges, all)), fr, "Les quatre").
reminder(legend_reading(edges, all), en, "The top and bottom edges also lead round to the back of the leaf.").
reminder(legend_reading(edges, all), fr, "Les bords du haut et du bas mènent aussi au dos de la feuille.").
reminder(label(reading(edges, effects)), en, "All four, for effects only").
reminder(label(reading(edges, effects)), fr, "Les quatre, pour les effets seuls").
reminder(legend_reading(edges, effects), en, "Tiles and weapons also act over the top and bottom edges, on the back of the leaf. You never cross those edges yourself.").
reminder(legend_reading(edges, effects), fr, "Les tuiles et les armes agissent aussi par le haut et le bas, au dos de la feuille. Vous ne franchissez jamais ces bords vous-même.").

reminder(label(reading(giants)), en, "Giants and Walls").
reminder(label(reading(giants)), fr, "Géants et Murs").
reminder(label(reading(giants, through_walls)), en, "Through Walls").
reminder(label(reading(giants, through_walls)), fr, "À travers les Murs").
reminder(legend_reading(giants, through_walls), en, "Two Giants crush even with a Wall between them.").
reminder(legend_reading(giants, through_walls), fr, "Deux Géants écrasent même si un Mur les sépare.").
reminder(label(reading(giants, sight)), en, "Only in sight").
reminder(label(reading(giants, sight)), fr, "Seulement à vue").
reminder(legend_reading(giants, sight), en, "A Wall between two Giants keeps them from crushing.").
reminder(legend_reading(giants, sight), fr, "Un Mur entre deux Géants les empêche d’écraser.").

reminder(label(reading(melee)), en, "Orcs against Dwarves").
reminder(label(reading(melee)), fr, "Orcs contre Nains").
reminder(label(reading(melee, pairs)), en, "Group against group").
reminder(label(reading(melee, pairs)), fr, "Groupe contre groupe").
reminder(legend_reading(melee, pairs), en, "Each group of Orcs fights each group of Dwarves that it touches, as a fight of its own.").
reminder(legend_reading(melee, pairs), fr, "Chaque groupe d’Orcs livre un combat distinct à chaque groupe de Nains qu’il touche.").
reminder(label(reading(melee, pooled)), en, "Two armies").
reminder(label(reading(melee, pooled)), fr, "Deux armées").
reminder(legend_reading(melee, pooled), en, "All the Orcs and Dwarves that are joined by touching fight as two armies. The smaller falls; on a tie, both do.").
reminder(legend_reading(melee, pooled), fr, "Tous les Orcs et Nains reliés de proche en proche forment deux armées. La plus petite tombe ; à égalité, les deux.").

reminder(label(reading(numbers)), en, "What Numbers count").
reminder(label(reading(numbers)), fr, "Ce que comptent les Nombres").
reminder(label(reading(numbers, living)), en, "The living").
reminder(label(reading(numbers, living)), fr, "Les vivants").
reminder(legend_reading(numbers, living), en, "Numbers count only creatures that are alive.").
reminder(legend_reading(numbers, living), fr, "Les Nombres ne comptent que les créatures en vie.").
reminder(label(reading(numbers, bodies)), en, "Bodies too").
reminder(label(reading(numbers, bodies)), fr, "Les corps aussi").
reminder(legend_reading(numbers, bodies), en, "Numbers also count creatures that are crushed, fallen or turned to stone.").
reminder(legend_reading(numbers, bodies), fr, "Les Nombres comptent aussi les créatures écrasées, vaincues ou pétrifiées.").

reminder(label(reading(chuck)), en, "Chuck and Walls").
reminder(label(reading(chuck)), fr, "Chuck et les Murs").
reminder(label(reading(chuck, opens_walls)), en, "Walls open").
reminder(label(reading(chuck, opens_walls)), fr, "Les Murs s’ouvrent").
reminder(legend_reading(chuck, opens_walls), en, "The Walls on Chuck’s page can be crossed.").
reminder(legend_reading(chuck, opens_walls), fr, "Les Murs de la page de Chuck se traversent.").
reminder(label(reading(chuck, keeps_walls)), en, "Walls stand").
reminder(label(reading(chuck, keeps_walls)), fr, "Les Murs tiennent").
reminder(legend_reading(chuck, keeps_walls), en, "Walls still stand on Chuck’s page.").
reminder(legend_reading(chuck, keeps_walls), fr, "Les Murs tiennent bon sur la page de Chuck.").

reminder(label(reading(arrows)), en, "Arrows and Walls").
reminder(label(reading(arrows)), fr, "Flèches et Murs").
reminder(label(reading(arrows, through_walls)), en, "Through Walls").
reminder(label(reading(arrows, through_walls)), fr, "À travers les Murs").
reminder(legend_reading(arrows, through_walls), en, "An arrow flies through whatever lies before its target.").
reminder(legend_reading(arrows, through_walls), fr, "Une flèche traverse tout ce qui précède sa cible.").
reminder(label(reading(arrows, stopped)), en, "Stopped").
reminder(label(reading(arrows, stopped)), fr, "Arrêtées").
reminder(legend_reading(arrows, stopped), en, "One exception to the Bow: whatever stops sight, such as a Wall or a Titan’s rows, also stops an arrow that has to cross it.").
reminder(legend_reading(arrows, stopped), fr, "Une exception pour l’Arc : ce qui arrête la vue, comme un Mur ou les rangées d’un Titan, arrête aussi la flèche qui doit le traverser.").

% The ways of moving that a solution remarks on. A way with no line here is an ordinary step.
reminder(legend_way(jump), en, "Leap from {source} to {target}.").
reminder(legend_way(jump), fr, "Sautez de {source} à {target}.").
reminder(legend_way(tunnel), en, "Take the Tunnel from {source} to {target}.").
reminder(legend_way(tunnel), fr, "Prenez le Tunnel de {source} à {target}.").
reminder(legend_way(slay), en, "Fight your way into {target}.").
reminder(legend_way(slay), fr, "Forcez le passage en {target}.").
reminder(legend_way(sneak), en, "Slip into {target} in disguise.").
reminder(legend_way(sneak), fr, "Glissez-vous en {target} sous le masque.").

% ---- core/moves.lp
#program base.
% One move, with no time argument. Every atom here is judged on the board before the move.
%
%   move(From, To, Way)                    the walker may try it, unless barred(From, To)
%   gains(To, Fluent), loses(To, Fluent)   what any arrival on To changes; a gain outranks a loss
%   gains(From, To, Way, Fluent), loses/4  what this move alone changes
%   spends(From, To, Counter, Amount)      not legal if the counter would go below zero
%   refills(From, To, Counter, Amount)     added after spending, up to the counter's most
%
% Afterwards the walker's cell must be safe on the new board, unless the way of moving is stealthy.

#defined barred/2.
#defined stealthy/1.
#defined gains/2.
#defined gains/4.
#defined loses/2.
#defined loses/4.
#defined spends/4.
#defined refills/4.
#defined counter/3.
#defined threshold/2.
#defined pickup/1.
#defined room/2.
#defined flaw/3.

start(Cell) :- tile(Cell, entrance).
goal(Cell) :- tile(Cell, exit).

move(From, To, step) :- safe(To), touches(To, From), not fenced(From, To).

% A pickup is taken on arrival and kept. Carrying it is a fluent of its own, since a tile can also be destroyed.
fluent(removed(Cell); carried(Kind)) :- pickup(Kind), tile(Cell, Kind).
gains(Cell, (removed(Cell); carried(Kind))) :- pickup(Kind), present(Cell, Kind).

% counter(Name, Start, Most) belongs to the engine. Rules read it only through the thresholds that they declare.
#external holds(at_least(Counter, Amount)) : threshold(Counter, Amount).

% ---- core/show.lp
#program base.
% Everything that the engine reads.

#show.
#show holds/1.
#show blocked/1.
#show deadly/1.

#show start/1.
#show goal/1.
#show room/2.
#show flaw/3.

#show move/3.
#show barred/2.
#show stealthy/1.
#show gains/2.
#show gains/4.
#show loses/2.
#show loses/4.
#show counter/3.
#show spends/4.
#show refills/4.

% ---- core/sight.lp
#program base.
% A watcher sees along its lines as far as the first opaque cell. An opaque cell neither sees nor is seen.

#defined opaque/1.

surveyed(Cell) :- watcher(Cell).

gaze(Watcher, Way, Next) :-
    watcher(Watcher),
    not opaque(Watcher),
    along(Watcher, Way, Next),
    not opaque(Next).

gaze(Watcher, Way, Next) :-
    gaze(Watcher, Way, Cell),
    along(Cell, Way, Next),
    not opaque(Next).

sees(Watcher, Cell) :- gaze(Watcher, Way, Cell).

% ---- core/stages.lp
#program base.
% From the printed tiles to the living creatures, one predicate for each stage.
% A single rule over numbered stages would be shorter, but the grounder could no longer settle most cells by itself.

#defined fluent/1.
#defined copies/2.
#defined crushed/1.
#defined petrified/1.
#defined becomes/2.
#defined fallen/1.

% Fluents are all that a walk can change. Each is false at the start.
#external holds(Fluent) : fluent(Fluent).

% guise/2 is everything that a cell may ever be. It depends on the printed book alone.
guise(Cell, Kind) :- tile(Cell, Kind).

% A removed tile is an empty cell.
present(Cell, Kind) :- tile(Cell, Kind), not holds(removed(Cell)).
present(Cell, empty) :- holds(removed(Cell)).

% After Mimics.
creature(Cell, Kind) :- creature_kind(Kind), present(Cell, Kind), not copies(Cell, _).
creature(Cell, Kind) :- copies(Cell, Kind).

% After Giants.
uncrushed(Cell, Kind) :- creature(Cell, Kind), not crushed(Cell).

% After Medusas.
unpetrified(Cell, Kind) :- uncrushed(Cell, Kind), not petrified(Cell).

% After Vampires.
standing(Cell, Kind) :- unpetrified(Cell, Kind), not becomes(Cell, _).
standing(Cell, Kind) :- becomes(Cell, Kind).

% After melees.
living(Cell, Kind) :- standing(Cell, Kind), not fallen(Cell).

% A creature that nothing crushes, petrifies, shoots or burns.
invulnerable(Cell) :- immune(Kind), creature(Cell, Kind).

% ---- core/status.lp
#program base.
% The status of each cell. Rules give causes, each with the rule's name; overruled(Cell, Rule) cancels one.

#defined hostile/2.
#defined endangered/2.
#defined trap/2.
#defined solid/2.
#defined sheltered/2.
#defined overruled/2.

is_hostile(Cell) :- hostile(Cell, Rule), not overruled(Cell, Rule).
is_endangered(Cell) :- endangered(Cell, Rule), not overruled(Cell, Rule).
is_trap(Cell) :- trap(Cell, Rule), not overruled(Cell, Rule).
is_solid(Cell) :- solid(Cell, Rule), not overruled(Cell, Rule).
is_sheltered(Cell) :- sheltered(Cell, Rule), not overruled(Cell, Rule).

% Shelter comes first, then what is solid, then what kills.
blocked(Cell) :- is_solid(Cell), not is_sheltered(Cell).

deadly(Cell) :- is_hostile(Cell), not is_solid(Cell), not is_sheltered(Cell).
deadly(Cell) :- is_endangered(Cell), not is_solid(Cell), not is_sheltered(Cell).
deadly(Cell) :- is_trap(Cell), not is_solid(Cell), not is_sheltered(Cell).

safe(Cell) :- tile(Cell, Kind), not blocked(Cell), not deadly(Cell).

% What weapons aim at and Masks deceive.
menace(Cell) :- is_hostile(Cell), not is_sheltered(Cell).

% ---- core/vocabulary.lp
#program base.
% What every game has, and how rule files declare their words. This part is read before any book is.
%
%   kind(Kind, Class)            a tile; Class is villain, weakling, creature, terrain or object
%   name(Kind, Language, Text)   its name; in English it defaults to Kind, with hyphens for underscores
%   alias(Kind, Text)            another spelling that a book may use

#defined alias/2.
#defined reading_default/2.
#defined reading_alternative/2.
#defined chosen_reading/2.
#defined immune/1.

kind((empty; entrance; exit), terrain).

name(empty, en, ".").
name(entrance, fr, "entrée").
name(exit, fr, "sortie").

creature_kind(Kind) :- kind(Kind, (villain; weakling; creature)).

% A reading has its default value unless the book chooses.
reading(Name, Value) :- chosen_reading(Name, Value).
reading(Name, Value) :-
    reading_default(Name, Value),
    not chosen_reading(Name, _).

% So has a parameter of a house rule.
#defined parameter/2.
#defined chosen_setting/2.
setting(Name, Value) :- chosen_setting(Name, Value).
setting(Name, Default) :-
    parameter(Name, Default),
    not chosen_setting(Name, _).

% ---- rules/00-edges.lp
#program base.
% Effects always pass the spine and the outer edge. With edges=all they pass the top and bottom edges too, and
% so does the walker. With edges=effects they pass, and the walker does not. The fold itself is in core/geometry.lp.

reading_default(edges, sides).
reading_alternative(edges, (all; effects)).

% ---- rules/01-villains.lp
#program base.
% Rule 1. A villain kills, unless another rule calms it.

kind((skeleton; mummy; witch; ogre; troll; demon; cyclops), villain).
kind((minotaur; spider; snake; zombie; medusa; ghost; dragon), villain).

name(skeleton, fr, "squelette"; mummy, fr, "momie"; witch, fr, "sorcière"; demon, fr, "démon").
name(cyclops, fr, "cyclope"; minotaur, fr, "minotaure"; spider, fr, "araignée"; snake, fr, "serpent").
name(medusa, fr, "méduse"; ghost, fr, "fantôme").

hostile(Cell, villain) :-
    kind(Kind, villain),
    living(Cell, Kind),
    not calmed(Cell).

% ---- rules/02-weaklings.lp
#program base.
% Rule 2. A weakling does no harm by itself. It still counts as a creature.

kind((goblin; imp; brigand; thief; disciple; kobold), weakling).

name(goblin, fr, "gobelin"; imp, fr, "diablotin"; thief, fr, "voleur").

% ---- rules/03-rat.lp
#program base.
% Rule 3. Rats turn hostile on a spread that has ten or more of them alive.

kind(rat, creature).

rat_on(Spread, Rat) :- living(Rat, rat), spread(Rat, Spread).

swarming(Spread) :-
    rat_on(Spread, _),
    #count { Rat : rat_on(Spread, Rat) } >= 10.

hostile(Rat, rat) :- swarming(Spread), rat_on(Spread, Rat).

% ---- rules/04-wolf.lp
#program base.
% Rule 4. Touching Wolves form a hostile pack. From three Wolves up, its size picks a side to attack.

kind(wolf, creature).
name(wolf, fr, "loup").

looks(wolf, toward(Way, 1)) :- direction(Way, _, _).

packmates(Wolf, Other) :-
    living(Wolf, wolf),
    touches(Wolf, Other),
    living(Other, wolf).

hostile(Wolf, wolf) :- packmates(Wolf, _).

% A pack is gathered only from Wolves with no earlier neighbour, so a large one does not cost its size squared.
% It may have several such heads, and each gathers all of it.
follower(Wolf) :- packmates(Wolf, Other), Other < Wolf.
pack(Head, Head) :- packmates(Head, _), not follower(Head).
pack(Head, Other) :- pack(Head, Wolf), packmates(Wolf, Other).

pack_of_at_least(Head, Size) :-
    pack(Head, Head),
    Size = 3..7,
    #count { Wolf : pack(Head, Wolf) } >= Size.

attacks(Head, right) :- pack_of_at_least(Head, 3), not pack_of_at_least(Head, 4).
attacks(Head, left) :- pack_of_at_least(Head, 4), not pack_of_at_least(Head, 5).
attacks(Head, down) :- pack_of_at_least(Head, 5), not pack_of_at_least(Head, 6).
attacks(Head, up) :- pack_of_at_least(Head, 6).

lunges(Wolf, Way, Head) :- attacks(Head, Way), pack(Head, Wolf).

endangered(Cell, wolf) :-
    lunges(Wolf, Way, Head),
    near(Wolf, toward(Way, 1), Cell),
    not living(Cell, wolf).

% A book may not open with more than six Wolves in a pack.
flaw(large_pack, Head, Wolf) :- pack_of_at_least(Head, 7), pack(Head, Wolf).

wording(large_pack, en, "the pack at {cells} has more than six Wolves (rule 4); split it or remove a Wolf").
wording(large_pack, fr, "la meute en {cells} compte plus de six Loups (règle 4) ; scindez-la ou retirez un Loup").

% ---- rules/05-mimic.lp
#program base.
% Rule 5. A Mimic is the creature that it finds toward the spine, looking on through other Mimics.

kind(mimic, creature).
name(mimic, fr, "mimique").

faces_spine(Mimic) :- tile(Mimic, mimic).

copies(Mimic, Kind) :-
    inward(Mimic, Model),
    present(Mimic, mimic),
    present(Model, Kind),
    creature_kind(Kind),
    Kind != mimic.

% Two Mimics that face each other find nothing, since neither has a model to start from.
copies(Mimic, Kind) :-
    inward(Mimic, Other),
    present(Mimic, mimic),
    copies(Other, Kind).

guise(Mimic, Kind) :-
    inward(Mimic, Model),
    guise(Model, Kind),
    creature_kind(Kind).

% ---- rules/06-mage.lp
#program base.
% Rule 6. A Mage calms the Ghosts of its page. A Scroll in its ring makes it hostile.

kind(mage, creature).

looks(mage, ring).

mage_on(Page) :- living(Mage, mage), page(Mage, Page).
ghost_on(Page, Ghost) :- living(Ghost, ghost), page(Ghost, Page).

calmed(Ghost) :- mage_on(Page), ghost_on(Page, Ghost).

hostile(Mage, mage) :-
    living(Mage, mage),
    near(Mage, ring, Scroll),
    present(Scroll, scroll).

% ---- rules/07-orcs-and-dwarves.lp
#program base.
% Rule 7. Orcs and Dwarves are hostile. Where they meet, a side falls unless it is the larger.

kind((orc; dwarf), creature).
name(orc, fr, "orc"; dwarf, fr, "nain").

reading_default(melee, pairs).
reading_alternative(melee, pooled).

enemy(orc, dwarf; dwarf, orc).

fighter(Cell, Side) :- enemy(Side, _), standing(Cell, Side).

% With melee=pairs a band holds one side. With melee=pooled it holds everyone who is joined by touching.
joined(Cell, Other) :- meets(Cell, Side, Other, Side).
joined(Cell, Other) :- reading(melee, pooled), clash(Cell, Other).

meets(Cell, Side, Other, OtherSide) :- fighter(Cell, Side), touches(Cell, Other), fighter(Other, OtherSide).
clash(Cell, Other) :- meets(Cell, Side, Other, Enemy), enemy(Side, Enemy).

% A band is gathered only from fighters with no earlier neighbour in it, and its earliest member is its chief.
joined_to_earlier(Cell) :- joined(Cell, Other), Other < Cell.
gathered(Head, Head) :- fighter(Head, _), not joined_to_earlier(Head).
gathered(Head, Other) :- gathered(Head, Cell), joined(Cell, Other).
outranked(Head) :- gathered(Head, Other), Other < Head.

% An army is one side of one band.
in_army(Cell, army(Chief, Side)) :- gathered(Chief, Cell), not outranked(Chief), fighter(Cell, Side).

opposed(Army, Enemy) :- clash(Cell, Other), in_army(Cell, Army), in_army(Other, Enemy).

beaten(Army, Enemy) :-
    opposed(Army, Enemy),
    #sum { 1, Foe : in_army(Foe, Enemy); -1, Friend : in_army(Friend, Army) } >= 0.

fallen(Cell) :- beaten(Army, _), in_army(Cell, Army).

hostile(Cell, melee) :- enemy(Side, _), living(Cell, Side).

% ---- rules/08-vampire.lp
#program base.
% Rule 8. A Vampire turns the prey that it touches, and they turn theirs.

kind(vampire, creature).

prey(brigand; thief; disciple).

biter(Cell) :- unpetrified(Cell, vampire).
biter(Cell) :- bitten(Cell).

% The bite spreads through sides, never corners.
bitten(Victim) :-
    biter(Biter),
    touches(Biter, Victim),
    unpetrified(Victim, Kind),
    prey(Kind).

becomes(Victim, vampire) :- bitten(Victim).

hostile(Cell, vampire) :- living(Cell, vampire).

% ---- rules/09-giant.lp
#program base.
% Rule 9. Two Giants on one line crush the creatures between them.

kind(giant, creature).
name(giant, fr, "géant").

reading_default(giants, through_walls).
reading_alternative(giants, sight).

% A charge to the left or upward matters only if another Giant lies there, whose own ray then comes from that side.
on_ray(Cell, Way) :- guise(Cell, giant), direction(Way, DX, DY), DX + DY > 0.
on_ray(Cell, Back) :- guise(Cell, giant), along(Before, Way, Cell), opposite(Way, Back).

stops_charge(Wall) :- reading(giants, sight), present(Wall, wall).

% charged(Cell, Way): a Giant running that way would pass over the cell.
charged(Next, Way) :- creature(Giant, giant), along(Giant, Way, Next).
charged(Next, Way) :- charged(Cell, Way), not stops_charge(Cell), along(Cell, Way, Next).

crushed(Victim) :-
    charged(Victim, Way),
    opposite(Way, Back),
    charged(Victim, Back),
    creature(Victim, Kind),
    Kind != giant,
    not immune(Kind).

hostile(Cell, giant) :- living(Cell, giant).

% ---- rules/10-oracle.lp
#program base.
% Rule 10. An Oracle's cell is always safe. With four hostile creatures round her she shelters her ring, but no Wall.

kind(oracle, creature).
immune(oracle).

looks(oracle, ring).

sheltered(Oracle, oracle) :- living(Oracle, oracle).

active(Oracle) :-
    living(Oracle, oracle),
    #count { Cell : near(Oracle, ring, Cell), is_hostile(Cell) } >= 4.

protects(Oracle, Cell) :-
    active(Oracle),
    near(Oracle, ring, Cell),
    present(Cell, Kind),
    Kind != wall.

sheltered(Cell, oracle) :- protects(_, Cell).

room(oracle(Oracle), (Oracle; Cell)) :- protects(Oracle, Cell).

% ---- rules/11-reaper.lp
#program base.
% Rule 11. A Reaper endangers the five-by-five square round her.

kind(reaper, creature).
name(reaper, fr, "faucheuse").

looks(reaper, within(2)).

hostile(Reaper, reaper) :- living(Reaper, reaper).

endangered(Reaper, reaper) :- living(Reaper, reaper).
endangered(Cell, reaper) :- living(Reaper, reaper), near(Reaper, within(2), Cell).

% ---- rules/12-titan.lp
#program base.
% Rule 12. A Titan's band, three rows high and three spreads long, is solid and opaque.

kind(titan, creature).

titan_at(Titan, Spread, Y) :- guise(Titan, titan), spread(Titan, Spread), place(Titan, X, Y).

band_row(Titan, Spread, Y) :-
    titan_at(Titan, Home, Middle),
    within_one_spread(Home, Spread),
    within_one_row(Middle, Y).

row_wanted(Spread, Y) :- band_row(_, Spread, Y).

band(Titan, Cell) :- uncrushed(Titan, titan), band_row(Titan, Spread, Y), on_row(Spread, Y, Cell).
in_band(Cell) :- band(_, Cell).

opaque(Cell) :- in_band(Cell).
solid(Cell, titan) :- in_band(Cell).

hostile(Titan, titan) :- living(Titan, titan).

% ---- rules/13-chuck.lp
#program base.
% Rule 13. Chuck shelters his whole page.

kind(chuck, creature).
immune(chuck).

reading_default(chuck, opens_walls).
reading_alternative(chuck, keeps_walls).

chuck_on(Page) :- living(Chuck, chuck), page(Chuck, Page).

kept_wall(Wall) :- reading(chuck, keeps_walls), present(Wall, wall).

page_wanted(Page) :- guise(Chuck, chuck), page(Chuck, Page).

sheltered(Cell, chuck) :-
    chuck_on(Page),
    on_page(Page, Cell),
    not kept_wall(Cell).

room(chuck(Page), Cell) :- chuck_on(Page), on_page(Page, Cell).

% ---- rules/14-deadly-terrain.lp
#program base.
% Rule 14. Spikes, Swamp and Chasm kill.

deadly_ground(spikes; swamp; chasm).

kind(Kind, terrain) :- deadly_ground(Kind).
name(spikes, fr, "piques"; swamp, fr, "marais"; chasm, fr, "gouffre").

trap(Cell, deadly_terrain) :- deadly_ground(Kind), present(Cell, Kind).

% ---- rules/15-safe-terrain-and-bridge.lp
#program base.
% Rule 15. Rubble, Moss and Floor do nothing. From a Bridge the walker jumps one deadly cell, in a straight line.

kind((rubble; moss; floor; bridge), terrain).
name(rubble, fr, "gravats"; moss, fr, "mousse"; floor, fr, "plancher"; bridge, fr, "pont").

looks(bridge, toward(Way, 1..2)) :- direction(Way, _, _).

% A blocked cell cannot be jumped, and there is no jump back.
over_gap(Bridge, Way, Landing) :-
    present(Bridge, bridge),
    near(Bridge, toward(Way, 1), Gap),
    deadly(Gap),
    near(Bridge, toward(Way, 2), Landing),
    not fenced_line(Bridge, toward(Way, 2)).

leap(Bridge, Way, Landing) :- over_gap(Bridge, Way, Landing), safe(Landing).

move(Bridge, Landing, jump) :- leap(Bridge, _, Landing).

% ---- rules/16-wall.lp
#program base.
% Rule 16. A Wall stops walkers and sight.

kind(wall, terrain).
name(wall, fr, "mur").
alias(wall, "#").

solid(Wall, wall) :- present(Wall, wall).
opaque(Wall) :- present(Wall, wall).

% ---- rules/17-lava.lp
#program base.
% Rule 17. Lava kills, and so do the cells that touch it.

kind(lava, terrain).
name(lava, fr, "lave").

trap(Lava, lava) :- present(Lava, lava).
endangered(Cell, lava) :- present(Lava, lava), touches(Lava, Cell).

% ---- rules/18-tunnel.lp
#program base.
% Rule 18. The two Tunnels of a leaf, one on each face, lead to each other.

kind(tunnel, terrain).

tunnel_on(Page, Tunnel) :- present(Tunnel, tunnel), page(Tunnel, Page).

% A leaf without its pair has no tunnel move.
lone_tunnel(Page, Tunnel) :-
    tunnel_on(Page, Tunnel),
    #count { Other : tunnel_on(Page, Other) } = 1.

paired(From, To) :-
    lone_tunnel(Page, From),
    other_face(Page, Face),
    lone_tunnel(Face, To).

move(From, To, tunnel) :- paired(From, To), safe(To).

flaw(odd_tunnel, (Page + 1) / 2, Tunnel) :- tunnel_on(Page, Tunnel), not paired(Tunnel, _).

wording(odd_tunnel, en, "the leaf with a Tunnel at {cells} needs exactly one on each face (rule 18); a leaf is an odd page and the page after it").
wording(odd_tunnel, fr, "la feuille qui a un Tunnel en {cells} doit en avoir exactement un par face (règle 18) ; une feuille est une page impaire et la suivante").

% ---- rules/19-number.lp
#program base.
% Rule 19. A Number kills unless its ring holds exactly that many creatures.

digit(0..8).

kind(Digit, terrain) :- digit(Digit).

reading_default(numbers, living).
reading_alternative(numbers, bodies).

looks(Digit, ring) :- digit(Digit).

in_ring_of_number(Number, Cell) :- digit(Digit), tile(Number, Digit), near(Number, ring, Cell).

counted(Number, Cell) :- reading(numbers, living), in_ring_of_number(Number, Cell), living(Cell, Kind).
counted(Number, Cell) :- reading(numbers, bodies), in_ring_of_number(Number, Cell), creature(Cell, Kind).

trap(Number, number) :-
    digit(Digit),
    present(Number, Digit),
    not #count { Cell : counted(Number, Cell) } = Digit.

% ---- rules/20-treasure-and-scroll.lp
#program base.
% Rule 20. Gold and Gems kill beside a Thief. A Scroll kills with a Mage in its ring.

treasure(gold; gem).

kind((gold; gem; scroll), object).
name(gold, fr, "or"; gem, fr, "gemme"; scroll, fr, "parchemin").

looks(scroll, ring).

% A bitten Thief is living as a Vampire, so it guards nothing.
trap(Cell, treasure) :-
    living(Thief, thief),
    touches(Thief, Cell),
    present(Cell, Kind),
    treasure(Kind).

trap(Scroll, scroll) :-
    present(Scroll, scroll),
    near(Scroll, ring, Mage),
    living(Mage, mage).

% ---- rules/21-torch-and-shadow.lp
#program base.
% Rule 21. A Shadow kills unless a Torch sees it.

kind((torch; shadow), object).
name(torch, fr, "torche"; shadow, fr, "ombre").

watcher(Torch) :- tile(Torch, torch).

lit(Cell) :- present(Torch, torch), sees(Torch, Cell).

trap(Shadow, shadow) :- present(Shadow, shadow), not lit(Shadow).

% ---- rules/22-bow.lp
#program base.
% Rule 22. Arriving on a Bow uses it up, and removes the menaces exactly five cells away. Nothing stops an arrow,
% except an opaque cell under the reading arrows=stopped.

kind(bow, object).
name(bow, fr, "arc").

reading_default(arrows, through_walls).
reading_alternative(arrows, stopped).

looks(bow, cross(5)).
looks(bow, toward(Way, 1..5)) :- reading(arrows, stopped), direction(Way, _, _).

% One of the four cells before the target is in the arrow's way.
arrow_stopped_by(Bow, Way, Cell) :-
    reading(arrows, stopped),
    tile(Bow, bow),
    near(Bow, toward(Way, 1..4), Cell),
    opaque(Cell).

% Over folded edges two arrows may share a target, and one of them is enough.
arrow_hits(Bow, Target) :- reading(arrows, through_walls), tile(Bow, bow), near(Bow, cross(5), Target).
arrow_hits(Bow, Target) :- tile(Bow, bow), near(Bow, toward(Way, 5), Target), not arrow_stopped_by(Bow, Way, _).

fluent(removed(Bow)) :- tile(Bow, bow).
fluent(removed(Target)) :-
    tile(Bow, bow),
    near(Bow, cross(5), Target),
    tile(Target, Kind),
    creature_kind(Kind).

gains(Bow, removed(Bow)) :- present(Bow, bow).
gains(Bow, removed(Target)) :-
    present(Bow, bow),
    arrow_hits(Bow, Target),
    menace(Target),
    not invulnerable(Target).

% ---- rules/23-sword.lp
#program base.
% Rule 23. A Sword slays Dragons on its page and the two beside it, and is lost on leaving those pages.

kind(sword, object).
name(sword, fr, "épée").

sword_page(Page) :- tile(Sword, sword), page(Sword, Page).
sword_reaches(Home, Page) :- sword_page(Home), within_one_page(Home, Page).

dragon_on(Page, Dragon) :- guise(Dragon, dragon), page(Dragon, Page).

fluent(removed(Sword)) :- tile(Sword, sword).
fluent(carried(sword, Home)) :- sword_page(Home).
fluent(removed(Dragon)) :- dragon_on(Page, Dragon), sword_reaches(_, Page).

gains(Sword, (removed(Sword); carried(sword, Home))) :- present(Sword, sword), page(Sword, Home).

slayable(Dragon) :-
    living(Dragon, dragon),
    dragon_on(Page, Dragon),
    sword_reaches(Home, Page),
    holds(carried(sword, Home)).

page_wanted(Page) :- sword_reaches(_, Page).
in_sword_range(From, Home) :- sword_reaches(Home, Page), on_page(Page, From).

loses(From, To, Way, carried(sword, Home)) :-
    in_sword_range(From, Home),
    not in_sword_range(To, Home),
    move(From, To, Way).

% ---- rules/24-mask.lp
#program base.
% Rule 24. From a Mask the walker sneaks onto a menace, and on over touching menaces of the same kind.

kind(mask, object).
name(mask, fr, "masque").

stealthy(sneak; sneak_on).

% A Mask fools creatures, not danger zones.
foolable(Cell) :- menace(Cell), not blocked(Cell), not is_endangered(Cell).

% A walker who can slay does so instead.
move(Mask, To, sneak) :-
    present(Mask, mask),
    touches(Mask, To),
    not fenced(Mask, To),
    foolable(To),
    not slays(Mask, To).

disguised_as(Kind, Cell) :- foolable(Cell), living(Cell, Kind).
beside_disguise(From, To, Kind) :- disguised_as(Kind, To), touches(To, From), menace(From).

move(From, To, sneak_on) :- beside_disguise(From, To, Kind), living(From, Kind), not fenced(From, To).

% ---- rules/25-molotov.lp
#program base.
% Rule 25. Arriving on a Molotov uses it up. Each Zombie one or two cells away burns, with the creatures and objects
% of its ring. Terrain stays.

kind(molotov, object).

looks(molotov, cross(1..2)).

flammable(Kind) :- creature_kind(Kind).
flammable(Kind) :- kind(Kind, object).

in_range(Molotov, Zombie) :-
    tile(Molotov, molotov),
    near(Molotov, cross(_), Zombie),
    guise(Zombie, zombie).

looks(zombie, ring).

in_blast(Zombie, Zombie) :- in_range(_, Zombie).
in_blast(Zombie, Cell) :-
    in_range(_, Zombie),
    near(Zombie, ring, Cell),
    tile(Cell, Kind),
    flammable(Kind).

fluent(removed(Molotov)) :- tile(Molotov, molotov).
fluent(removed(Cell)) :- in_blast(_, Cell).

gains(Molotov, removed(Molotov)) :- present(Molotov, molotov).
gains(Molotov, removed(Cell)) :-
    in_range(Molotov, Zombie),
    present(Molotov, molotov),
    living(Zombie, zombie),
    in_blast(Zombie, Cell),
    not invulnerable(Cell).

% ---- rules/boss.lp
#program base.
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

% ---- rules/medusa-and-mirror.lp
#program base.
% Local rule "medusa". A Medusa turns the creatures that she sees into statues, unless she sees a Mirror.

local_rule(medusa).

kind(mirror, object).
name(mirror, fr, "miroir").

medusa_on(Spread, Cell) :- guise(Cell, medusa), spread(Cell, Spread).

gazer(Cell) :- local(medusa, Spread), medusa_on(Spread, Cell).
watcher(Cell) :- gazer(Cell).

% She is then no longer living, and leaves no statue.
reflected(Medusa) :-
    gazer(Medusa),
    uncrushed(Medusa, medusa),
    sees(Medusa, Mirror),
    present(Mirror, mirror).

statue(Victim) :-
    gazer(Medusa),
    uncrushed(Medusa, medusa),
    not reflected(Medusa),
    sees(Medusa, Victim),
    uncrushed(Victim, Kind),
    Kind != medusa,
    not immune(Kind).

petrified(Cell) :- reflected(Cell).
petrified(Cell) :- statue(Cell).

solid(Cell, medusa) :- statue(Cell).

% ---- rules/slaying.lp
#program base.
% The move shared by the Sword and the Boss's weapons: from a safe cell onto a menace, which is removed.

slays(From, To) :-
    slayable(To),
    menace(To),
    not blocked(To),
    touches(To, From),
    not fenced(From, To),
    safe(From).

move(From, To, slay) :- slays(From, To).
gains(From, To, slay, removed(To)) :- slays(From, To).
