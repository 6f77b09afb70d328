"""The cloud model: words to numbers and back."""

from .kb.clouds.backward import Estimate, fit_cloud
from .kb.clouds.concepts import Cloud, Concept, Drops, Falling, Rising, Trapezoid
from .kb.clouds.evidence import Evidence, certainty_factor
from .kb.clouds.joint import JointCloud
from .kb.clouds.pictures import draw_cloud, draw_response, draw_terms
from .kb.clouds.response import Response, response
from .kb.clouds.rules import Antecedent, CloudRule, CloudRules, Inference
from .kb.clouds.similarity import similarity
from .kb.clouds.transform import cloud_transform

__all__ = [
    "Antecedent",
    "Cloud",
    "CloudRule",
    "CloudRules",
    "Concept",
    "Drops",
    "Estimate",
    "Evidence",
    "Falling",
    "Inference",
    "JointCloud",
    "Response",
    "Rising",
    "Trapezoid",
    "certainty_factor",
    "cloud_transform",
    "draw_cloud",
    "draw_response",
    "draw_terms",
    "fit_cloud",
    "response",
    "similarity",
]
