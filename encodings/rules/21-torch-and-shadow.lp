% Rule 21. A Shadow kills unless a Torch sees it.

kind((torch; shadow), object).
name(torch, fr, "torche"; shadow, fr, "ombre").

watcher(Torch) :- tile(Torch, torch).

lit(Cell) :- present(Torch, torch), sees(Torch, Cell).

trap(Shadow, shadow) :- present(Shadow, shadow), not lit(Shadow).
