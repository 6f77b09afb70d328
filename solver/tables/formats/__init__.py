"""One reader for each format. Each gives a sheet whose cells are still as they were written."""
