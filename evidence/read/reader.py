"""Reads one record."""

from collections.abc import Callable, Sequence
from functools import cached_property

from evidence.read import finding, roles, size
from evidence.read.cues import plain
from evidence.read.design import SECONDARY, SYNTHESES, read_design
from evidence.read.direction import Comparison, sentence_direction
from evidence.read.drug_causes import with_drug_causes
from evidence.read.figures import read_figures
from evidence.read.groups import studied_groups
from evidence.read.linear import LinearModel, shipped
from evidence.read.lines import Line, attach_mentions, record_lines, text_lines
from evidence.read.pico import pico_spans, tagged_lines
from evidence.read.predications import stated_predications
from evidence.read.tagger import Tagger
from evidence.read.vector import study_vector
from evidence.reading import Design, PicoSpan, Reading, Role, Sentence, Study
from medtext.definitions import find_definitions
from medtext.toolkit import Toolkit
from retrieval.citation import Citation

# Stored readings of an earlier version are made again.
READER_VERSION = 7


class Reader:
    """Safe to share between threads. `models` gives each linear model by name; cross-validation supplies its own."""

    def __init__(self, toolkit: Toolkit, models: Callable[[str], LinearModel] = shipped) -> None:
        self._toolkit = toolkit
        self._models = models

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self._toolkit.encoder)

    def read(self, citation: Citation, vector: bytes | None = None) -> Study:
        """The vector is a large part of the cost: pass it if it is known."""
        text = citation.text
        reading = self._read(citation, text, record_lines(citation))
        if vector is None:
            vector = study_vector(self._toolkit.encoder, text, reading.sentences)
        return Study(citation, reading, vector)

    def read_text(self, text: str) -> Reading:
        """An abstract with or without its title. Offsets index `text`."""
        return self._read(Citation("", "", text), text, text_lines(text))

    def _read(self, citation: Citation, text: str, lines: Sequence[Line]) -> Reading:
        concepts, lowered = self._toolkit.find_concepts(text), plain(text)
        attach_mentions(lines, concepts)
        roles.assign_roles(lines, self._models("roles"))
        design, design_is_sure = read_design(citation, lines, self._models("design"))
        tagged = tagged_lines(lines)
        pico = pico_spans(tagged, self.tagger.probabilities(tagged)) if tagged else ()
        groups, adults = studied_groups(lines, citation.headings)
        sentences = self._sentences(lowered, lines, design, pico)
        study_count, people, share = None, None, 0.0
        if design in SYNTHESES:
            (study_count, people), share = size.review_size(lines), 1.0
        elif design not in SECONDARY:
            people, share = size.sample_size(lines, self._models("size"))
        return Reading(
            sentences=sentences,
            concepts=concepts,
            pico=pico,
            design=design if design_is_sure else None,
            likely_design=design,
            sample_size=people if share >= size.SURE else None,
            likely_sample_size=people,
            study_count=study_count,
            follow_up=size.follow_up(lines),
            patient_oriented=finding.is_patient_oriented(lowered, lines, pico),
            groups=groups,
            adults=adults,
            finding=finding.choose_finding(text, sentences),
            figures=read_figures(lines, [span for span in pico if span.label == "O"]),
            predications=with_drug_causes(
                lines, stated_predications(lines), self._toolkit.vocabulary, self._models("drug_causes")
            ),
            abbreviations=find_definitions(text),
        )

    def _sentences(
        self, lowered: str, lines: Sequence[Line], design: Design | None, pico: Sequence[PicoSpan]
    ) -> tuple[Sentence, ...]:
        quotable = [design is not Design.PROTOCOL and roles.is_finding(line) for line in lines]
        title = lines[0].plain[:500] if lines and lines[0].role is Role.TITLE else ""
        arms = [next((span.of(lowered)[:200] for span in pico if span.label == label), "") for label in "IC"]
        comparison = Comparison(arms[0], arms[1], "")
        return tuple(
            Sentence(
                line.start,
                line.end,
                line.role,
                is_finding,
                weight,
                sentence_direction(line, comparison, self._models("direction")) if is_finding else None,
                line.role is not Role.OTHER and finding.states_harm(line, title),
                line.role is not Role.TITLE and finding.refers_back(line),
            )
            for line, is_finding, weight in zip(lines, quotable, finding.summary_weights(lines, quotable), strict=True)
        )
