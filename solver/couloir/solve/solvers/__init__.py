"""Running clingo or a SAT solver on a problem, and measuring it. Nothing here knows what is being asked."""
