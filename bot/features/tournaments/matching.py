"""The matching behind a Swiss round. It is slow, so call it on a thread."""


def cheapest_matching(costs: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    # It takes 15 MB, which a bot that never holds a Swiss should not pay.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(costs)
    return list(networkx.min_weight_matching(graph))
