% Rule 14. Spikes, Swamp and Chasm kill.

deadly_ground(spikes; swamp; chasm).

kind(Kind, terrain) :- deadly_ground(Kind).
name(spikes, fr, "piques"; swamp, fr, "marais"; chasm, fr, "gouffre").

trap(Cell, deadly_terrain) :- deadly_ground(Kind), present(Cell, Kind).
