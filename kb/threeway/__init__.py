"""Three-way decisions and scales in a knowledge base."""
