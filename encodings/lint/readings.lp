% For `couloir readings`: the rule that each reading bears on, and what each of its values means.

lint_reading(giants, 9; melee, 7; numbers, 19; chuck, 13; arrows, 22; oracle, 10; masks, 24) :- not replaces_book_rules.

lint_wording(value(edges, sides), en, "Nothing passes the top or bottom edge of a page").
lint_wording(value(edges, sides), fr, "Rien ne franchit le haut ni le bas d’une page").
lint_wording(value(edges, all), en, "The top and bottom edges fold round to the other face of the leaf").
lint_wording(value(edges, all), fr, "Le haut et le bas d’une page se prolongent au dos de la feuille").
lint_wording(value(edges, effects), en, "Effects fold round the top and bottom edges, and the walker does not").
lint_wording(value(edges, effects), fr, "Les effets passent au dos de la feuille par le haut et le bas, mais pas le marcheur").
lint_wording(value(giants, through_walls), en, "Giants crush through Walls").
lint_wording(value(giants, through_walls), fr, "Les Géants écrasent à travers les Murs").
lint_wording(value(giants, sight), en, "Giants crush nobody when a Wall stands between them").
lint_wording(value(giants, sight), fr, "Des Géants séparés par un Mur n’écrasent personne").
lint_wording(value(melee, pairs), en, "Each group of Orcs or Dwarves is weighed against each enemy group in turn").
lint_wording(value(melee, pairs), fr, "Chaque groupe d’Orcs ou de Nains se mesure à chaque groupe ennemi séparément").
lint_wording(value(melee, pooled), en, "Groups of Orcs and Dwarves in contact are added up, side against side").
lint_wording(value(melee, pooled), fr, "Les groupes d’Orcs et de Nains en contact s’additionnent, camp contre camp").
lint_wording(value(numbers, living), en, "A Number counts only the living").
lint_wording(value(numbers, living), fr, "Un Nombre ne compte que les vivants").
lint_wording(value(numbers, bodies), en, "A Number counts the dead too").
lint_wording(value(numbers, bodies), fr, "Un Nombre compte aussi les morts").
lint_wording(value(chuck, opens_walls), en, "Chuck opens the Walls of his page").
lint_wording(value(chuck, opens_walls), fr, "Chuck ouvre les Murs de sa page").
lint_wording(value(chuck, keeps_walls), en, "Chuck leaves the Walls of his page standing").
lint_wording(value(chuck, keeps_walls), fr, "Chuck laisse debout les Murs de sa page").
lint_wording(value(arrows, through_walls), en, "Nothing stops an arrow").
lint_wording(value(arrows, through_walls), fr, "Rien n’arrête une flèche").
lint_wording(value(arrows, stopped), en, "Whatever stops sight stops an arrow").
lint_wording(value(arrows, stopped), fr, "Ce qui arrête la vue arrête une flèche").
lint_wording(value(oracle, opens_band), en, "An Oracle opens the cells of a Titan's band that lie in her ring").
lint_wording(value(oracle, opens_band), fr, "Une Oracle ouvre autour d’elle les cases de la bande d’un Titan").
lint_wording(value(oracle, keeps_band), en, "An Oracle leaves a Titan's band blocked").
lint_wording(value(oracle, keeps_band), fr, "Une Oracle laisse bloquée la bande d’un Titan").
lint_wording(value(masks, outside_zones), en, "A Mask is no help in a danger zone").
lint_wording(value(masks, outside_zones), fr, "Un Masque ne sert à rien dans une zone de danger").
lint_wording(value(masks, any_creature), en, "A Mask fools a creature even in a danger zone").
lint_wording(value(masks, any_creature), fr, "Un Masque trompe une créature même dans une zone de danger").
lint_wording(value(cleared, zones_stay), en, "A danger zone still covers a cell whose tile is gone").
lint_wording(value(cleared, zones_stay), fr, "Une zone de danger couvre encore une case dont la tuile a disparu").
lint_wording(value(cleared, safe), en, "No danger zone covers a cell whose tile is gone").
lint_wording(value(cleared, safe), fr, "Aucune zone de danger ne couvre une case dont la tuile a disparu").
