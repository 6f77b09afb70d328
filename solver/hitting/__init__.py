"""The one weighted hitting-set solver, which every exact answer goes through."""
