"""The demonstrations of `roughcut demo`. Each is a function that yields the steps of a walk."""
