"""The cloud model: words to numbers and back."""

from .kb.clouds.concepts import Cloud, Concept, Drops, Falling, Rising, Trapezoid
from .kb.clouds.rules import Antecedent, CloudRule, CloudRules, Inference

__all__ = [
    "Antecedent",
    "Cloud",
    "CloudRule",
    "CloudRules",
    "Concept",
    "Drops",
    "Falling",
    "Inference",
    "Rising",
    "Trapezoid",
]
