"""The one door to medical language: the vocabulary, the concept finder and the sentence encoder."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from medtext.concept import Mention
from medtext.finder import ConceptFinder
from medtext.vocabulary import Vocabulary
from medtext.vocabulary_build import is_current

if TYPE_CHECKING:
    from medtext.encoder import Encoder


def prepare_toolkit(models_folder: Path, mesh_source: str | Path) -> None:
    """Build or fetch whatever is missing. Safe to repeat, and to run from two processes."""
    from filelock import FileLock

    from medtext.encoder import fetch_encoder

    models_folder.mkdir(parents=True, exist_ok=True)
    with FileLock(models_folder / "setup.lock"):
        if not is_current(models_folder / "vocabulary"):
            from medtext.mesh_source import build_vocabulary

            build_vocabulary(str(mesh_source), models_folder / "vocabulary")
        fetch_encoder(models_folder / "encoder")


class Toolkit:
    """Safe to share between threads. `local_terms` maps a site's own words to concept ids."""

    def __init__(self, models_folder: Path, local_terms: Mapping[str, str] | None = None) -> None:
        self.folder = models_folder
        self.vocabulary = Vocabulary(models_folder / "vocabulary")
        self._finder = ConceptFinder(self.vocabulary, local_terms or {})

    @cached_property
    def encoder(self) -> "Encoder":
        from medtext.encoder import Encoder

        return Encoder(self.folder / "encoder")

    def find_concepts(self, text: str, senses: Mapping[str, str] | None = None) -> tuple[Mention, ...]:
        """Mentions in order, none overlapping. `senses` maps an abbreviation to the concept id that the user chose."""
        return self._finder.find(text, senses or {})
