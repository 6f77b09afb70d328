"""Rules learned from a table, and the measure of how well they do."""
