from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from roughcut.solver.learning.voting import Ballot


@given(
    arrays(np.int64, (5, 3), elements=st.integers(0, 12)),
    st.sampled_from(["counts", "points"]),
    st.lists(st.sampled_from([(0, 0), (0, 1), (1, 1), (0.25, 0.5)]), min_size=5, max_size=5),
)
def test_bounds_and_the_sure_leader_hold_for_every_completion(votes, scale, degrees):
    ballot, completions = Ballot(votes, scale), np.array(list(product(*degrees)), float)
    lower, upper = completions[:1], completions[-1:]
    least, most = ballot.bounds(lower, upper)
    certainties = ballot.certainty(completions)
    assert (least - 1e-9 <= certainties).all() and (certainties <= most + 1e-9).all()
    tallies = completions @ votes
    always_ahead = [v for v in range(3) if (tallies[:, [v]] > np.delete(tallies, v, axis=1)).all()]
    assert ballot.sure_leader(lower, upper).tolist() == (always_ahead or [-1])


def test_ten_points_double_the_odds_however_many_there_are():
    ballot = Ballot(np.array([[10**6 + 10, 10**6, 0]]), "points")
    assert np.allclose(ballot.certainty(np.ones((1, 1))), [[2 / 3, 1 / 3, 0]])
