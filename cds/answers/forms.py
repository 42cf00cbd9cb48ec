"""The controls of the page. Each correction turns one `Ask` into the next."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from cds.answers import labels
from cds.answers.asking import Ask
from cds.answers.understanding import senses, slot_words, type_searched
from classifier.question import Corrections, Question
from classifier.taxonomy import CODES
from evidence.search.options import FIRST_YEAR, LAST_YEAR, MAX_QUERY_LENGTH
from retrieval.filters import DESIGN_NAMES

AGE_GROUPS = {
    "": _("Any age"),
    "infant": _("Infants"),
    "child": _("Children"),
    "adolescent": _("Adolescents"),
    "adult": _("Adults"),
    "older": _("Older adults"),
}
SOURCES = {"auto": _("Library and PubMed"), "library": _("Library only"), "pubmed": _("PubMed only")}
DESIGNS = {design.value: _(name) for design, name in labels.DESIGNS.items() if design in DESIGN_NAMES}


class QuestionForm(forms.Form):
    text = forms.CharField(error_messages={"required": _("Type a question first.")})

    def clean_text(self) -> str:
        # Browsers send each line break as two characters, which would count twice against the limit.
        return str(self.cleaned_data["text"]).replace("\r\n", "\n")


class Correction(forms.Form):
    def __init__(self, data: Any, *, ask: Ask, analysis: Question) -> None:
        super().__init__(data)
        self.ask = ask
        self.analysis = analysis

    def corrected(self) -> Ask:
        """Unchanged, the question is simply searched again."""
        return self.ask

    def _with_corrections(self, **changes: Any) -> Ask:
        # A hand-written query would hide the effect of any correction.
        options = replace(self.ask.options, pubmed_query="")
        return Ask(self.ask.text, replace(self.ask.corrections, **changes), options)

    def _with_options(self, **changes: Any) -> Ask:
        return replace(self.ask, options=replace(self.ask.options, **changes))


class PartCorrection(Correction):
    position = forms.IntegerField(min_value=0)
    code = forms.ChoiceField(choices=[(code, code) for code in CODES])

    def clean_position(self) -> int:
        position: int = self.cleaned_data["position"]
        if position >= len(self.analysis.questions):
            raise forms.ValidationError(_("That part of the question no longer exists."))
        return position


class TypeCorrection(PartCorrection):
    def corrected(self) -> Ask:
        chosen = {self.cleaned_data["position"]: self.cleaned_data["code"]}
        return self._with_corrections(types=self.ask.corrections.types | chosen)


class FrameCorrection(PartCorrection):
    """The type and the slots together. Only what was changed counts as a correction."""

    def __init__(self, data: Any, *, ask: Ask, analysis: Question) -> None:
        super().__init__(data, ask=ask, analysis=analysis)
        self.fields.update({slot: forms.CharField(required=False, max_length=300) for slot in labels.SLOTS})

    def corrected(self) -> Ask:
        position, code = self.cleaned_data["position"], self.cleaned_data["code"]
        question, before = self.analysis.questions[position], self.ask.corrections
        typed = {slot: self.cleaned_data[slot] for slot in labels.SLOTS}
        changed = {slot: words for slot, words in typed.items() if words != slot_words(question.pico, slot)}
        return self._with_corrections(
            types=before.types if code == type_searched(question) else before.types | {position: code},
            slots=before.slots | {position: before.slots.get(position, {}) | changed} if changed else before.slots,
        )


class SenseCorrection(Correction):
    word = forms.CharField()
    concept = forms.CharField()

    def clean(self) -> None:
        offered = {sense.typed: sense.others for sense in senses(self.analysis)}
        if self.cleaned_data.get("concept") not in offered.get(self.cleaned_data.get("word", ""), {}):
            raise forms.ValidationError(_("That is not a sense of a word in this question."))

    def corrected(self) -> Ask:
        chosen = {self.cleaned_data["word"]: self.cleaned_data["concept"]}
        return self._with_corrections(senses=self.ask.corrections.senses | chosen)


class WordCorrection(Correction):
    """An unknown word is respelled as suggested or, with no spelling given, cleared for PubMed as typed."""

    word = forms.CharField()
    spelling = forms.CharField(required=False)

    def clean(self) -> None:
        offered = {held.text: ("", *held.suggestions) for held in self.analysis.held_back if held.reason == "unknown"}
        if self.cleaned_data.get("spelling") not in offered.get(self.cleaned_data.get("word", ""), ()):
            raise forms.ValidationError(_("That word cannot be sent to PubMed."))

    def corrected(self) -> Ask:
        word, spelling = self.cleaned_data["word"], self.cleaned_data["spelling"]
        if not spelling:
            return self._with_corrections(confirmed=(*self.ask.corrections.confirmed, word))

        def respell(text: str) -> str:
            return re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", lambda match: spelling, text, flags=re.IGNORECASE)

        slots = {
            position: {slot: respell(words) for slot, words in frame.items()}
            for position, frame in self.ask.corrections.slots.items()
        }
        return replace(self._with_corrections(slots=slots), text=respell(self.ask.text))


class Reset(Correction):
    def corrected(self) -> Ask:
        return replace(self._with_corrections(), corrections=Corrections())


class Filters(Correction):
    designs = forms.MultipleChoiceField(
        label=_("Study designs"), required=False, choices=DESIGNS, widget=forms.CheckboxSelectMultiple
    )
    since = forms.IntegerField(label=_("Published since"), required=False, min_value=FIRST_YEAR, max_value=LAST_YEAR)
    before = forms.IntegerField(label=_("As of the year"), required=False, min_value=FIRST_YEAR, max_value=LAST_YEAR)
    age_group = forms.TypedChoiceField(label=_("Age group"), required=False, choices=AGE_GROUPS, empty_value=None)
    source = forms.TypedChoiceField(label=_("Search in"), required=False, choices=SOURCES, empty_value="auto")
    trusted = forms.BooleanField(label=_("Trusted sources only"), required=False)

    def __init__(self, data: Any, *, ask: Ask, analysis: Question) -> None:
        super().__init__(data, ask=ask, analysis=analysis)
        self.initial = {name: getattr(ask.options, name) for name in self.fields}

    def corrected(self) -> Ask:
        return self._with_options(**self.cleaned_data | {"designs": tuple(self.cleaned_data["designs"])})

    def in_force(self) -> list[str]:
        options = self.ask.options
        filters = [
            *(DESIGNS[design] for design in options.designs),
            options.since and _("Since %(year)s") % {"year": options.since},
            options.before and _("As of %(year)s") % {"year": options.before},
            options.age_group and AGE_GROUPS[options.age_group],
            options.trusted and self.fields["trusted"].label,
            options.source != "auto" and SOURCES[options.source],
            options.pubmed_query and _("Edited PubMed query"),
        ]
        return [str(name) for name in filters if name]


class QueryCorrection(Correction):
    query = forms.CharField(required=False, max_length=MAX_QUERY_LENGTH)

    def corrected(self) -> Ask:
        source = "auto" if self.ask.options.source == "library" else self.ask.options.source
        return self._with_options(pubmed_query=" ".join(self.cleaned_data["query"].split()), source=source)


CORRECTIONS: dict[str, type[Correction]] = {
    "again": Correction,
    "type": TypeCorrection,
    "frame": FrameCorrection,
    "sense": SenseCorrection,
    "word": WordCorrection,
    "reset": Reset,
    "filters": Filters,
    "query": QueryCorrection,
}
