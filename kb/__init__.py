"""What a knowledge base means: compilation, clouds, inference, explanation, consultation and checking."""
