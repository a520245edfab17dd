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
wording(odd_tunnel, fr, "la feuille qui a un Tunnel en {cells} doit en avoir exactement un par face (règle 18) ; une feuille est une page impaire et la suivante").
