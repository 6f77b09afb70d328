"""Rough sets: approximations, dependency, reducts and their certificates."""
