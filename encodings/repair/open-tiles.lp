% Leaves some tiles open, so that one grounding serves for thousands of variants of a book. Ground with the rules.
%
%   option(Cell, Kind)   the cell has no tile/2 fact, and may hold this kind

#defined option/2.

#external printed(Cell, Kind) : option(Cell, Kind).

tile(Cell, Kind) :- printed(Cell, Kind).

#show printed/2.
#show looks/2.
#show threshold/2.
