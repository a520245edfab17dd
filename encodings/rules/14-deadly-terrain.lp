% Rule 14. Spikes, Swamp and Chasm kill.

deadly_ground(spikes; swamp; chasm).

kind(Kind, terrain) :- deadly_ground(Kind).
name(spikes, fr, "piques"; swamp, fr, "marais"; chasm, fr, "gouffre").

trap(Cell, deadly_terrain) :- deadly_ground(Kind), present(Cell, Kind).


#program causes.

cause(trap(Cell, deadly_terrain), 14, deadly_ground) :- trap(Cell, deadly_terrain).

wording(rule(14), en, "deadly terrain").
wording(rule(14), fr, "les terrains mortels").
wording(said(14, deadly_ground), en, "{tile}, a terrain that kills").
wording(said(14, deadly_ground), fr, "{tile}, un terrain qui tue").
