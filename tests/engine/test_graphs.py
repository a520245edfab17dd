from itertools import pairwise
from random import Random

from couloir.base.graphs import cheapest_first, cheapest_path, distances


def test_distances_and_paths_agree_with_repeated_relaxation():
    for seed in range(40):
        dice = Random(seed)
        arcs = {node: {dice.randrange(12): dice.randrange(4) for _ in range(2)} for node in range(12)}
        expected = {0: 0}
        for _round in range(12):
            for node, cost in list(expected.items()):
                for other, price in arcs[node].items():
                    expected[other] = min(expected.get(other, 99), cost + price)
        leaving = {node: each.items() for node, each in arcs.items()}.__getitem__
        assert distances([0], leaving) == expected
        path = cheapest_path([0], leaving, (11).__eq__)
        assert (path and sum(arcs[one][other] for one, other in pairwise(path))) == expected.get(11)


def test_only_the_cheapest_node_with_each_key_is_visited():
    arcs = {"a": [("B", 5), ("b", 1)], "b": [("c", 1)], "B": [("d", 1)], "c": []}
    assert [node for node, _cost, _before in cheapest_first(["a"], arcs.get, str.lower)] == ["a", "b", "c"]
