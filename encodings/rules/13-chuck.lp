% Rule 13. Chuck shelters his whole page.

kind(chuck, creature).
immune(chuck).

reading_default(chuck, opens_walls).
reading_alternative(chuck, keeps_walls).

chuck_on(Page) :- living(Chuck, chuck), page(Chuck, Page).

kept_wall(Wall) :- reading(chuck, keeps_walls), present(Wall, wall).

sheltered(Cell, chuck) :-
    chuck_on(Page),
    page(Cell, Page),
    not kept_wall(Cell).

room(chuck(Page), Cell) :- chuck_on(Page), page(Cell, Page).
