% What a printed book tells its reader. These are reminders; the rules themselves are the other files.
%
%   wording(legend(Kind), Language, Text)              a tile; tiles of a class with the same text share an entry
%   wording(legend(Kind, Name, Value), Language, Text) the same, in a book that gives a reading that value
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
reminder(legend(wolf), fr, "Inoffensif s’il est seul, hostile s’il en touche un autre. Une meute de 3 tue aussi sur les cases juste à sa droite ; de 4, à sa gauche ; de 5, dessous ; de 6, dessus.").
reminder(legend(mimic), en, "Becomes the creature next to it on the side of the spine, even through other Mimics. With nobody to copy, harmless.").
reminder(legend(mimic), fr, "Devient la créature voisine du côté de la reliure, même à travers d’autres Mimiques. Sans modèle, inoffensive.").
reminder(legend(mage), en, "Calms the Ghosts of his page. Hostile only with a Scroll in the eight cells round him.").
reminder(legend(mage), fr, "Apaise les Fantômes de sa page. Hostile seulement si un Parchemin est dans les huit cases autour de lui.").
reminder(legend((orc; dwarf)), en, "Hostile. Those of one people who touch form a group, which falls if it touches an enemy group of its size or more. The fallen are harmless.").
reminder(legend((orc; dwarf)), fr, "Hostiles. Ceux d’un même peuple qui se touchent forment un groupe, qui tombe s’il touche un groupe ennemi de sa taille ou plus. Les vaincus sont inoffensifs.").
reminder(legend(vampire), en, "Hostile. A Brigand, Thief or Disciple at his side is a Vampire too, and passes it on.").
reminder(legend(vampire), fr, "Hostile. Un Brigand, un Voleur ou un Disciple qui le touche devient Vampire, et mord à son tour.").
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
reminder(legend(boss), fr, "Hostile. Il ne cède qu’au porteur de ses trois fléaux : le Bazooka, l’Épilateur et Excalibur.").

% Terrain.
reminder(legend(entrance), en, "Where you start.").
reminder(legend(entrance), fr, "Votre point de départ.").
reminder(legend(exit), en, "Reach it, and you have won.").
reminder(legend(exit), fr, "Atteignez-la, et vous avez gagné.").
reminder(legend((empty; rubble; moss; floor)), en, "Firm ground, unless something nearby threatens it.").
reminder(legend((empty; rubble; moss; floor)), fr, "Terrain ferme, sauf menace alentour.").
reminder(legend((spikes; swamp; chasm)), en, "Fatal ground.").
reminder(legend((spikes; swamp; chasm)), fr, "Terrain mortel.").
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
reminder(legend((gold; gem)), fr, "Piège quand un Voleur est juste à côté ; sinon, sans danger.").
reminder(legend(scroll), en, "A trap when a Mage is in the eight cells round it.").
reminder(legend(scroll), fr, "Piège quand un Mage est dans les huit cases qui l’entourent.").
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
reminder(legend(molotov), fr, "Lancé une fois, dès votre arrivée, sur chaque Zombie à une ou deux cases en ligne droite. Le Zombie brûle, avec les créatures et les objets des huit cases qui l’entourent.").
reminder(legend(mirror), en, "Undoes a Medusa who sees it, where her local rule holds.").
reminder(legend(mirror), fr, "Fatal à la Méduse qui le voit, là où vaut sa règle locale.").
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
reminder(legend_reading(arrows, stopped), fr, "Une exception pour l’Arc : ce qui arrête la vue, comme un Mur ou les rangées d’un Titan, arrête aussi la flèche qui doit le traverser.").

reminder(label(reading(oracle)), en, "The Oracle and Titans").
reminder(label(reading(oracle)), fr, "L’Oracle et les Titans").
reminder(label(reading(oracle, opens_band)), en, "A Titan’s rows open").
reminder(label(reading(oracle, opens_band)), fr, "Les rangées s’ouvrent").
reminder(legend_reading(oracle, opens_band), en, "The cells that an Oracle makes safe can be crossed even in a Titan’s rows.").
reminder(legend_reading(oracle, opens_band), fr, "Les cases qu’une Oracle rend sûres se traversent même dans les rangées d’un Titan.").
reminder(label(reading(oracle, keeps_band)), en, "A Titan’s rows stand").
reminder(label(reading(oracle, keeps_band)), fr, "Les rangées tiennent").
reminder(legend_reading(oracle, keeps_band), en, "A Titan’s rows stay blocked round an Oracle, as Walls do.").
reminder(legend_reading(oracle, keeps_band), fr, "Les rangées d’un Titan restent bloquées autour d’une Oracle, comme les Murs.").

reminder(label(reading(masks)), en, "Masks and danger zones").
reminder(label(reading(masks)), fr, "Masques et zones de danger").
reminder(label(reading(masks, outside_zones)), en, "Zones still kill").
reminder(label(reading(masks, outside_zones)), fr, "Les zones tuent").
reminder(legend_reading(masks, outside_zones), en, "A Mask is no help on a cell that Lava, a Reaper or a pack of Wolves threatens.").
reminder(legend_reading(masks, outside_zones), fr, "Un Masque ne sert à rien sur une case que menace la Lave, une Faucheuse ou une meute de Loups.").
reminder(label(reading(masks, any_creature)), en, "Any creature").
reminder(label(reading(masks, any_creature)), fr, "Toute créature").
reminder(legend_reading(masks, any_creature), en, "A Mask gets you onto a hostile creature even where Lava, a Reaper or a pack of Wolves threatens its cell.").
reminder(legend_reading(masks, any_creature), fr, "Un Masque vous mène sur une créature hostile même si la Lave, une Faucheuse ou une meute de Loups menace sa case.").

reminder(label(reading(cleared)), en, "Cells whose tile is gone").
reminder(label(reading(cleared)), fr, "Cases dont la tuile a disparu").
reminder(label(reading(cleared, zones_stay)), en, "Zones still kill").
reminder(label(reading(cleared, zones_stay)), fr, "Les zones tuent").
reminder(legend_reading(cleared, zones_stay), en, "Lava, a Reaper or a pack of Wolves still threatens a cell whose tile is gone.").
reminder(legend_reading(cleared, zones_stay), fr, "La Lave, une Faucheuse ou une meute de Loups menace encore une case dont la tuile a disparu.").
reminder(label(reading(cleared, safe)), en, "Out of danger").
reminder(label(reading(cleared, safe)), fr, "Hors de danger").
reminder(legend_reading(cleared, safe), en, "Once its tile is shot, slain, burnt or picked up, a cell has nothing to fear from Lava, a Reaper or a pack of Wolves.").
reminder(legend_reading(cleared, safe), fr, "Une fois sa tuile abattue, terrassée, brûlée ou ramassée, une case ne craint plus la Lave, une Faucheuse ni une meute de Loups.").

% Where a reading would make a tile's line untrue, this one is printed in its place.
reminder(legend(giant, giants, sight), en, "Hostile. Two in one row of a spread, or in one column, with no Wall between them, crush the other creatures between them, which leaves those cells clear.").
reminder(legend(giant, giants, sight), fr, "Hostile. Deux Géants sur une rangée de la double page, ou sur une colonne, sans Mur entre eux, écrasent les autres créatures qui les séparent, ce qui libère ces cases.").
reminder(legend((orc; dwarf), melee, pooled), en, "Hostile. All the Orcs and Dwarves that are joined by touching fight, and the smaller side falls; on a tie, both do. The fallen are harmless.").
reminder(legend((orc; dwarf), melee, pooled), fr, "Hostiles. Tous les Orcs et Nains reliés de proche en proche se battent, et le camp le plus petit tombe ; à égalité, les deux. Les vaincus sont inoffensifs.").
reminder(legend(0..8, numbers, bodies), en, "Safe only when it counts exactly the creatures, living or dead, in the eight cells round it.").
reminder(legend(0..8, numbers, bodies), fr, "Sûr seulement s’il compte exactement les créatures, mortes ou vives, des huit cases qui l’entourent.").
reminder(legend(chuck, chuck, keeps_walls), en, "His whole page is safe, Walls aside. Nothing harms him.").
reminder(legend(chuck, chuck, keeps_walls), fr, "Toute sa page est sûre, sauf les Murs. Rien ne l’atteint.").
reminder(legend(bow, arrows, stopped), en, "Fires once, as you arrive. Any hostile creature exactly five cells up, down, left or right is gone, unless a Wall or a Titan’s rows lie between.").
reminder(legend(bow, arrows, stopped), fr, "Tire une fois, à votre arrivée. Toute créature hostile à cinq cases exactement, en ligne droite, disparaît, sauf si un Mur ou les rangées d’un Titan s’interposent.").
reminder(legend(oracle, oracle, keeps_band), en, "Always safe. With four hostile creatures or more in the eight cells round her, all eight are safe, Walls and a Titan’s rows aside. Nothing harms her.").
reminder(legend(oracle, oracle, keeps_band), fr, "Toujours sûre. Avec quatre créatures hostiles ou plus dans les huit cases qui l’entourent, les huit sont sûres, sauf les Murs et les rangées d’un Titan. Rien ne l’atteint.").
reminder(legend(mask, masks, any_creature), en, "From here, slip onto a hostile creature that touches it, and on among others of that kind, even in a danger zone.").
reminder(legend(mask, masks, any_creature), fr, "D’ici, glissez-vous sur une créature hostile qui le touche, puis parmi ses semblables, même dans une zone de danger.").

% The ways of moving that a solution remarks on. A way with no line here is an ordinary step.
reminder(legend_way(jump), en, "Leap from {source} to {target}.").
reminder(legend_way(jump), fr, "Sautez de {source} à {target}.").
reminder(legend_way(tunnel), en, "Take the Tunnel from {source} to {target}.").
reminder(legend_way(tunnel), fr, "Prenez le Tunnel de {source} à {target}.").
reminder(legend_way(slay), en, "Fight your way into {target}.").
reminder(legend_way(slay), fr, "Forcez le passage en {target}.").
reminder(legend_way(sneak), en, "Slip into {target} in disguise.").
reminder(legend_way(sneak), fr, "Glissez-vous en {target} sous le masque.").
