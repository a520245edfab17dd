"""Where a rule of the user's own differs from the shipped one: in a given book, or in one that the solver draws."""
