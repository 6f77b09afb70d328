"""Checking a knowledge base: for all cases by SAT, and for the cases of its own tests."""
