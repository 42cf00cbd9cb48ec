"""French and Italian questions reach the English literature through a gloss (after Eichmann's language layer)."""

from classifier.languages.detection import detect_language
from classifier.languages.gloss import Gloss
from classifier.languages.translation import to_english

__all__ = ["Gloss", "detect_language", "to_english"]
