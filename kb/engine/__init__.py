"""Inference: a model wired as a circuit of degrees, which serves one case, a batch and a consultation alike."""
