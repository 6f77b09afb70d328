"""Graph problems on NetworkX graphs: exact answers, reductions, approximations and checkers."""

from .solver.graphs.approximations import (
    cover_by_pricing,
    cover_by_rounding,
    farthest_first,
    greedy_set_cover,
    maximum_flow,
    optimal_centres,
)
from .solver.graphs.checks import (
    is_clique,
    is_dominating_set,
    is_hamiltonian_cycle,
    is_independent_set,
    is_set_cover,
    is_vertex_cover,
)
from .solver.graphs.covering_reductions import (
    clique_to_independent_set,
    dominating_set_to_set_cover,
    hitting_set_to_reduct,
    hitting_set_to_set_cover,
    independent_set_to_clique,
    independent_set_to_vertex_cover,
    reduct_to_hitting_set,
    set_cover_to_dominating_set,
    set_cover_to_hitting_set,
    vertex_cover_to_dominating_set,
    vertex_cover_to_hitting_set,
    vertex_cover_to_independent_set,
    vertex_cover_to_reduct,
    vertex_cover_to_set_cover,
)
from .solver.graphs.dimacs import read_clauses
from .solver.graphs.drawing import draw_graph
from .solver.graphs.gadgets import (
    directed_to_undirected,
    sat_to_hamiltonian_cycle,
    sat_to_independent_set,
    sat_to_reduct,
    sat_to_subset_sum,
)
from .solver.graphs.hamiltonian import hamiltonian_cycle
from .solver.graphs.knapsack import knapsack, subset_sum
from .solver.graphs.optima import (
    maximum_clique,
    maximum_independent_set,
    minimum_dominating_set,
    minimum_set_cover,
    minimum_vertex_cover,
)
from .solver.graphs.problems import (
    Clique,
    DominatingSet,
    Formula,
    HamiltonianCycle,
    HittingSet,
    IndependentSet,
    Reduct,
    SetCover,
    SubsetSum,
    VertexCover,
)
from .solver.graphs.read import read_graph
from .solver.graphs.reduction import Reduction
from .solver.graphs.results import Answer, Approximation, Flow, Selection
from .solver.graphs.satisfiability import satisfy
from .solver.graphs.scheduling import list_scheduling, longest_first, optimal_schedule, schedule_intervals
from .solver.graphs.self_reduction import cover_by_oracle, cycle_by_oracle, model_by_oracle

__all__ = [
    "Answer",
    "Approximation",
    "Clique",
    "DominatingSet",
    "Flow",
    "Formula",
    "HamiltonianCycle",
    "HittingSet",
    "IndependentSet",
    "Reduct",
    "Reduction",
    "Selection",
    "SetCover",
    "SubsetSum",
    "VertexCover",
    "clique_to_independent_set",
    "cover_by_oracle",
    "cover_by_pricing",
    "cover_by_rounding",
    "cycle_by_oracle",
    "directed_to_undirected",
    "dominating_set_to_set_cover",
    "draw_graph",
    "farthest_first",
    "greedy_set_cover",
    "hamiltonian_cycle",
    "hitting_set_to_reduct",
    "hitting_set_to_set_cover",
    "independent_set_to_clique",
    "independent_set_to_vertex_cover",
    "is_clique",
    "is_dominating_set",
    "is_hamiltonian_cycle",
    "is_independent_set",
    "is_set_cover",
    "is_vertex_cover",
    "knapsack",
    "list_scheduling",
    "longest_first",
    "maximum_clique",
    "maximum_flow",
    "maximum_independent_set",
    "minimum_dominating_set",
    "minimum_set_cover",
    "minimum_vertex_cover",
    "model_by_oracle",
    "optimal_centres",
    "optimal_schedule",
    "read_clauses",
    "read_graph",
    "reduct_to_hitting_set",
    "sat_to_hamiltonian_cycle",
    "sat_to_independent_set",
    "sat_to_reduct",
    "sat_to_subset_sum",
    "satisfy",
    "schedule_intervals",
    "set_cover_to_dominating_set",
    "set_cover_to_hitting_set",
    "subset_sum",
    "vertex_cover_to_dominating_set",
    "vertex_cover_to_hitting_set",
    "vertex_cover_to_independent_set",
    "vertex_cover_to_reduct",
    "vertex_cover_to_set_cover",
]
