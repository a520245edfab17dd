"""The whole game as one plain ASP program, in which the rules have an epoch, and asking a solver for its walks."""
