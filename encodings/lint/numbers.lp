% Rule 19. A Number that kills because its ring holds one creature more, or one fewer, than it says.

lint_almost_safe(number_off_by_one, 19, Number, Digit, Count) :-
    trap(Number, number),
    deadly(Number),
    tile(Number, Digit),
    digit(Digit),
    Count = Digit + (-1; 1),
    #count { Cell : counted(Number, Cell) } = Count.

lint_wording(number_off_by_one, en, "The Number at {cells} is wrong by one, and so deadly: it says {printed}, and its ring counts {found}").
lint_wording(number_off_by_one, fr, "Le Nombre en {cells} est faux d’une unité, donc mortel : il indique {printed}, et on compte {found} autour de lui").
lint_wording(route(number_off_by_one), en, "Your route steps on the Number at {cells}, which is then wrong by one: it says {printed}, and its ring counts {found}").
lint_wording(route(number_off_by_one), fr, "Votre chemin passe sur le Nombre en {cells}, alors faux d’une unité : il indique {printed}, et on compte {found} autour de lui").
lint_wording(many(number_off_by_one), en, "{count} Numbers are wrong by one, which is fine if they are meant as traps: {cells}").
lint_wording(many(number_off_by_one), fr, "{count} Nombres sont faux d’une unité, ce qui convient si ce sont des pièges voulus : {cells}").
