"""Three-way decisions (accept, defer or reject) and multi-scale tables."""
