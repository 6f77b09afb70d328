"""The consultation in a terminal, or through a pipe."""
