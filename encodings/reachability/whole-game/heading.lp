% The whole game of couloir, as one program. Given a book's facts, its optimum is a route, as route/1 atoms:
%     couloir convert my.book book.lp
%     clingo whole-game.lp book.lp --quiet=1
%
% UNSATISFIABLE means that no walk wins, of any length. An answer that holds missing/1 or too_few_epochs is no route:
% add what is missing, or allow more events with -c events=N.
%
% A walk is a few events, which are moves that change the board, and between two events it is plain reachability. So
% the rules, which describe one board, have one more argument here: that stretch, or epoch. The walk comes first, and
% knows no tile. The rules follow. The last part spares the grounder all that is the same in every epoch:
%     may_p(X), must_p(X)   the outlook: p(X) is true on some board, perhaps; or surely on all of them
%     wanted_p(X)           p(X, Epoch) is worked out
%     live_p_N(...)         this instance of a rule for p is ground in each epoch
%
% couloir makes this file from encodings/reachability/whole-game/ and the rule files. To try out a change, edit a copy:
%     couloir compare my.book --encoding whole-game --encoding whole-game:copy.lp
