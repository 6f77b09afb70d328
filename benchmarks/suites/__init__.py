"""One module for each subject; its docstring gives the method."""
