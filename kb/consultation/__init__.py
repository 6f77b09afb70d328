"""A diagnosis that is reached one question at a time."""
