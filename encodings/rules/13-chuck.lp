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


#program causes.

_chuck_at(Page, Chuck) :- living(Chuck, chuck), page(Chuck, Page).

cause(sheltered(Cell, chuck), 13, chuck(Chuck)) :- _chuck_at(Page, Chuck), page(Cell, Page).
cites(chuck(Chuck), Chuck) :- _chuck_at(_, Chuck).

cause(remark(Wall), 13, kept_wall(Chuck)) :- _chuck_at(Page, Chuck), page(Wall, Page), kept_wall(Wall).

wording(rule(13), en, "Chuck").
wording(rule(13), fr, "Chuck").
wording(said(13, chuck), en, "Chuck, at {cell1}, shelters the whole page").
wording(said(13, chuck), fr, "Chuck, en {cell1}, protège toute la page").
wording(said(13, kept_wall), en, "with the reading chuck=keeps-walls, Chuck at {cell1} shelters no Wall").
wording(said(13, kept_wall), fr, "avec la lecture chuck=keeps-walls, Chuck en {cell1} ne protège pas les Murs").
