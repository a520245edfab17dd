"""Questions about walks, answered on the graph of every state that the walker can reach."""

from collections import deque
from functools import cached_property
from itertools import pairwise


class TooBig(Exception):
    """The search passed its cap, so the brute force has no answer."""


class StateGraph:
    """States are numbered as they are found; those that cannot lead to a win are dropped."""

    def __init__(self, starts, moves, has_won, cap):
        states, arrows = _explore(starts, moves, cap)
        self.cap = cap
        self.cells = [state.cell for state in states]
        self.goals = {number for number, state in enumerate(states) if has_won(state)}
        hopeful = _ancestors(self.goals, arrows)
        self.starts = [number for number in range(len(starts)) if number in hopeful]
        self.arrows = {
            source: [
                (target, frozenset((self.cells[source], self.cells[target])))
                for target in arrows[source]
                if target in hopeful
            ]
            for source in hopeful
        }
        self.passages = {passage for arrows in self.arrows.values() for _, passage in arrows}

    def walk(self, allowed=None):
        """The cells of a shortest winning walk that keeps to the allowed passages, or None."""
        parents = dict.fromkeys(self.starts)
        queue = deque(self.starts)
        while queue:
            state = queue.popleft()
            if state in self.goals:
                walk = []
                while state is not None:
                    walk.append(self.cells[state])
                    state = parents[state]
                return walk[::-1]
            for target, passage in self.arrows[state]:
                if target not in parents and (allowed is None or passage in allowed):
                    parents[target] = state
                    queue.append(target)
        return None

    def is_route(self, trace, free):
        """Whether these passages are enough to win, and each one of them is needed."""
        return bool(self.walk(trace | free)) and not any(self.walk((trace - {passage}) | free) for passage in trace)

    @cached_property
    def unavoidable(self):
        """The passages that every winning walk uses."""
        trace = {frozenset(pair) for pair in pairwise(self.walk() or [])}
        return {passage for passage in trace if not self.walk(self.passages - {passage})}

    def verdict(self, free):
        """There is one route just when the passages that every win uses are enough to win."""
        if not self.walk():
            return "none"
        return "unique" if self.walk(self.unavoidable | free) else "several"

    def routes(self, free):
        """The unavoidable passages are in every route, so the search need not tell traces apart by them."""
        return [trace | (self.unavoidable - free) for trace in self._minimal_traces(free | self.unavoidable)]

    def _minimal_traces(self, free):
        """Grow traces, smallest first, keeping for each state only the minimal ones that reach it."""
        bits = {passage: 1 << index for index, passage in enumerate(self.passages - free)}
        minimal = {state: [] for state in self.arrows}
        winning, work = [], 0
        queue = deque((state, 0) for state in self.starts)
        while queue:
            state, trace = queue.popleft()
            rivals = winning + minimal[state]
            work += 1 + len(rivals)
            if work > 100 * self.cap:
                raise TooBig("too many traces")
            if any(rival & trace == rival for rival in rivals):
                continue
            (winning if state in self.goals else minimal[state]).append(trace)
            for target, passage in self.arrows[state]:
                longer = trace | bits.get(passage, 0)
                (queue.appendleft if longer == trace else queue.append)((target, longer))
        return [{passage for passage, bit in bits.items() if bit & trace} for trace in winning]


def _explore(starts, moves, cap):
    states, arrows = list(starts), []
    numbers = {state: number for number, state in enumerate(states)}
    while len(arrows) < len(states):
        targets = moves(states[len(arrows)])
        for target in targets:
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
        arrows.append([numbers[target] for target in targets])
        if len(states) > cap:
            raise TooBig(f"more than {cap} states")
    return states, arrows


def _ancestors(goals, arrows):
    sources = [[] for _ in arrows]
    for source, targets in enumerate(arrows):
        for target in targets:
            sources[target].append(source)
    found, fresh = set(), set(goals)
    while fresh:
        found |= fresh
        fresh = {source for target in fresh for source in sources[target]} - found
    return found
