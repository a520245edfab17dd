% A couloir book and its rules, for check.py. Cells are numbered from 0: down each column, then along the pages.
% house rules: hexcrawl.lp 4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945
size(5,5). pages(2,2).
chosen_setting(food,0).
chosen_setting(slots,1).
chosen_setting(watches,12).
tile(0,entrance). tile(1,empty). tile(2,rough). tile(3,rough). tile(4,wall). tile(5,rough). tile(6,wall). tile(7,wall). tile(8,wall). tile(9,rations). tile(10,rough). tile(11,wall). tile(12,rough). tile(13,wall). tile(14,rough). tile(15,rough). tile(16,rough). tile(17,wall). tile(18,wall). tile(19,rough). tile(20,wall). tile(21,wall). tile(22,rough). tile(23,empty). tile(24,exit).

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

% ---- hexcrawl.lp
#program base.
replaces_book_rules.

parameter(food, 3; slots, 0; watches, none).
allows(watches, none).
allows_number((food; slots; watches), 0, 1000000).




kind((wall; rough), terrain; rations, object).
name(wall, fr, "mur"; rough, fr, "accidenté"; rations, fr, "vivres").
alias(wall, "#").
icon(rough, rough; rations, rations).

solid(Cell, wall) :- present(Cell, wall).




hexagonal.

slant(Cell, X + 1, Y + (-1; 1)) :- place(Cell, X, Y), Y \ 2 = 1.
touches(Cell, Other; Other, Cell) :- slant(Cell, X, Y), place(Other, X, Y).




counter(daylight, 4, 4).
threshold(daylight, 2..3).

counter(watches, Deadline, Deadline) :- setting(watches, Deadline), Deadline != none.

takes(From, To, 2) :- move(From, To, _), present(To, rough).
takes(From, To, 1) :- move(From, To, _), not present(To, rough).

spends(From, To, watches, Watches) :- takes(From, To, Watches), counter(watches, _, _).


day_ends(From, To) :- takes(From, To, Watches), not holds(at_least(daylight, Watches + 1)).

spends(From, To, daylight, Watches) :- takes(From, To, Watches), not day_ends(From, To).
refills(From, To, daylight, 4 - Watches) :- takes(From, To, Watches), day_ends(From, To).




counter(food, Meals, Meals + 3 * Caches) :- setting(food, Meals), Caches = #count { Cell : tile(Cell, rations) }.
threshold(food, 1).

counter(slots, Slots, Slots) :- setting(slots, Slots).


eats(From, To) :- day_ends(From, To), holds(at_least(food, 1)).

spends(From, To, food, 1) :- eats(From, To).
refills(From, To, slots, Slots) :- eats(From, To), setting(slots, Slots).
spends(From, To, slots, 1) :- day_ends(From, To), not eats(From, To).


fluent(removed(Cell)) :- tile(Cell, rations).
gains(Cell, removed(Cell)) :- present(Cell, rations).
refills(From, To, food, 3) :- move(From, To, _), present(To, rations).
