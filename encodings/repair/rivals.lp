% The rivals that `check` has found in the solver's latest choice. This file is ground again for each batch of them.
%
%   rival(batch, Rival)     with the chosen tiles this walk wins; or this loop can always be walked, either way round
%   skips(Rival, Passage)   the walk does not cross the passage; or the loop has it, and so offers a way round it

#defined rival/2.
#defined skips/2.

% The solver may spoil the rival, or put the passage in a room, or else must let the route do without it.
:- rival(batch, Rival), skips(Rival, Passage), not free(Passage), not spare(Passage).
