from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from medtext.finder import ConceptFinder
from medtext.toolkit import Toolkit

if TYPE_CHECKING:
    from medtext.encoder import Encoder


class LocalToolkit(Toolkit):
    """Knows a site's own words, and shares the vocabulary and the encoder that are already loaded."""

    def __init__(self, shared: Toolkit, local_terms: Mapping[str, str]) -> None:
        self.folder, self.vocabulary, self._shared = shared.folder, shared.vocabulary, shared
        self._finder = ConceptFinder(self.vocabulary, local_terms)

    @cached_property
    def encoder(self) -> "Encoder":
        return self._shared.encoder
