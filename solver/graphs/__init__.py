"""Graph problems: exact answers, the reductions between them, and approximations with their guarantees."""
