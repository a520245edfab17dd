% Rule 18. The two Tunnels of a leaf, one on each face, lead to each other.

kind(tunnel, terrain).

tunnel_on(Page, Tunnel) :- present(Tunnel, tunnel), page(Tunnel, Page).

% A leaf without its pair has no tunnel move.
lone_tunnel(Page, Tunnel) :-
    tunnel_on(Page, Tunnel),
    #count { Other : tunnel_on(Page, Other) } = 1.

paired(From, To) :-
    lone_tunnel(Page, From),
    other_face(Page, Face),
    lone_tunnel(Face, To).

move(From, To, tunnel) :- paired(From, To), safe(To).

flaw(odd_tunnel, (Page + 1) / 2, Tunnel) :- tunnel_on(Page, Tunnel), not paired(Tunnel, _).

wording(odd_tunnel, en, "the leaf with a Tunnel at {cells} needs exactly one on each face (rule 18); a leaf is an odd page and the page after it").
wording(odd_tunnel, fr, "la feuille qui a un Tunnel en {cells} doit en avoir exactement un par face (règle 18) ; une feuille est une page impaire et la suivante").


#program causes.

cause(harmless(Tunnel), 18, harmless_tile) :- present(Tunnel, tunnel).

cause(move(From, To, tunnel), 18, tunnel) :- paired(From, To).

cause(refused(From, To), 18, bad_mouth(To)) :- paired(From, To).
needs(bad_mouth(To), status(To)) :- paired(_, To).

% From a Tunnel to any other cell of the other face, or to a Tunnel that lies near but on another leaf.
_tunnel_faces(From, Face) :- paired(From, To), page(To, Face).
_tunnel_nears(From, Other) :- tunnel_on(Page, From), within_one_page(Page, Other).
_mistaken_mouth(From, To) :- _tunnel_faces(From, Face), page(To, Face).
_mistaken_mouth(From, To) :- _tunnel_nears(From, Page), tunnel_on(Page, To).

cause(refused(From, To), 18, other_mouth(Mouth)) :-
    _mistaken_mouth(From, To),
    paired(From, Mouth),
    To != Mouth,
    not touches(From, To).
_mentions(other_mouth(Mouth), Mouth) :- paired(_, Mouth).

wording(rule(18), en, "Tunnels").
wording(rule(18), fr, "les Tunnels").
wording(said(18, tunnel), en, "the Tunnel at {cell} leads to the one at {other_cell}, on the other face of the leaf").
wording(said(18, tunnel), fr, "le Tunnel en {cell} mène à celui de {other_cell}, au dos de la feuille").
wording(said(18, bad_mouth), en, "the Tunnel at {cell} can only be taken if its other end is safe").
wording(said(18, bad_mouth), fr, "le Tunnel en {cell} ne s’emprunte que si son autre bout est sûr").
wording(said(18, other_mouth), en, "the Tunnel at {cell} comes out at {cell1}, not at {other_cell}").
wording(said(18, other_mouth), fr, "le Tunnel en {cell} débouche en {cell1}, pas en {other_cell}").
