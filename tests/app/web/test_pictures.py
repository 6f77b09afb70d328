import re
from itertools import combinations

import networkx as nx
import pytest
import roughcut
from hypothesis import given
from hypothesis import strategies as st
from roughcut.app.web.graph_layout import lay_out
from roughcut.app.web.term_plot import TermPlot


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12), st.data())
def test_boxes_lie_apart_and_arrows_join_them(layers, data):
    graph = nx.DiGraph()
    graph.add_nodes_from(("名" * node + "x" * 30 * (node % 2), {"layer": layer}) for node, layer in enumerate(layers))
    layer = graph.nodes(data="layer")
    graph.add_edges_from((a, b) for a in graph for b in graph if layer[a] < layer[b] and data.draw(st.booleans()))
    drawing = lay_out(graph)
    boxes = {box.name: box for box in drawing.boxes}
    for a, b in combinations(drawing.boxes, 2):
        assert a.x + a.width < b.x or b.x + b.width < a.x or abs(a.y - b.y) > a.height
    assert all(box.x + box.width <= drawing.width and 0 < box.y < drawing.height for box in drawing.boxes)
    for (source, target), path in zip(graph.edges, drawing.arrows, strict=True):
        assert path.startswith(f"M{boxes[source].x + boxes[source].width},{boxes[source].y}C")
        assert path.endswith(f",{boxes[target].y}H{boxes[target].x}")


@pytest.mark.parametrize("span", ["", "0..10", "5..5", "1000..2000"])
@pytest.mark.parametrize("term", ["cloud(5, 1, 0.1)", "cloud(5, 0, 0)", "rising(5, 1e-9, 0)", "falling(1e15, 1, 0)"])
def test_terms_and_the_answer_stay_inside_the_picture(span, term):
    attribute = roughcut.loads(f"attribute x: number {span}\n term t = {term}").attributes["x"]
    for answer in None, max(attribute.low, -1e99), min(attribute.high, 1e99):
        plot = TermPlot.of(attribute, answer)
        (curve,) = plot.curves
        positions = [float(number) for number in re.findall(r"[^Mh, ]+", curve.line + " " + curve.drops)]
        positions += map(plot.percent, [*plot.ticks, *([] if answer is None else [answer])])
        assert all(0 <= position <= 100 for position in positions)
        assert 1 <= len(plot.ticks) <= 7
        assert curve.certainty == (None if answer is None else attribute.terms["t"].certainty(answer))
