% The classes of tiles that the generator's recipes name, such as @villain. Ground with the book's rules and no book.
%
%   group(Name, Kind)

% These have a part in some other rule, so a recipe that wants any villain or weakling does not get them.
cast(zombie; medusa; ghost; dragon; thief).

group(Class, Kind) :- kind(Kind, Class), Class = (villain; weakling), not cast(Kind).
group(prey, Kind) :- prey(Kind).
group(pit, Kind) :- deadly_ground(Kind).
group(treasure, Kind) :- treasure(Kind).
group(digit, Kind) :- digit(Kind).
group(anyone, Kind) :- creature_kind(Kind), not immune(Kind).
