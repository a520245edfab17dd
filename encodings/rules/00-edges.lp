% Effects always pass the spine and the outer edge. With edges=all they pass the top and bottom edges too.
% The fold itself is in core/geometry.lp.

reading_default(edges, sides).
reading_alternative(edges, all).
