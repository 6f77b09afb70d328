"""The knowledge-base language, from text to syntax tree and back."""
