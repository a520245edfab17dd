% What the generator asks before it writes a Number: whom the Number counts, and whom a hasty reader would count.

#show counted/2.
#show miscounted/3.

% One reader counts the dead too; another does not look beyond the page.
miscounted(Number, Cell, bodies) :- in_ring_of_number(Number, Cell), creature(Cell, _).
miscounted(Number, Cell, one_page) :- counted(Number, Cell), page(Number, Page), page(Cell, Page).
