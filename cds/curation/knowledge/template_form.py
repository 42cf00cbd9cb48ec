from pathlib import Path
from typing import Any

from django import forms
from django.core.validators import URLValidator
from msgspec.structs import asdict, replace

from medtext.errors import CurbsideError
from retrieval.filters import DESIGN_NAMES, FILTER_NAMES
from retrieval.templates import CONNECTIVES, LOOSENABLE, SLOT, Template, View, check_template

# Those that MeSH allows on a disease. PubMed would find nothing under any other.
SUBHEADINGS = Path(__file__).with_name("subheadings.txt").read_text(encoding="utf-8").splitlines()


class ListField(forms.CharField):
    """Names parted by commas, in an order that matters."""

    def __init__(self, allowed: Any, purpose: str, **options: Any) -> None:
        help_text = f"{purpose} From: {', '.join(allowed)}."
        super().__init__(required=False, max_length=600, help_text=help_text, **options)
        self.allowed = allowed

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(filter(None, (name.strip().lower() for name in super().clean(value).split(",")))))
        known = {name.lower(): name for name in self.allowed}
        if unknown := [name for name in names if name not in known]:
            raise forms.ValidationError(f"“{unknown[0]}” is not in the list.")
        return tuple(known[name] for name in names)


class TemplateForm(forms.Form):
    wording = forms.CharField(
        max_length=400,
        widget=forms.Textarea({"rows": 2}),
        help_text=f"Shown as “Understood as”. Slots: {', '.join(f'{{{slot}}}' for slot in CONNECTIVES)}. "
        "Part alternatives with |; the first whose slots are all filled is used.",
    )
    filter = forms.ChoiceField(required=False, choices=[("", "none"), *((name, name) for name in FILTER_NAMES)])
    subheadings = ListField(SUBHEADINGS, "Narrow the problem when PubMed finds too much.")
    designs = ListField(DESIGN_NAMES, "Best first.", label="Preferred designs", widget=forms.Textarea({"rows": 2}))
    loosening = ListField(LOOSENABLE, "What is given up first when too little is found.", label="Order of loosening")
    view = forms.TypedChoiceField(
        coerce=View,
        choices=[(view.value, view.value) for view in View],
        help_text="The table on the answer page. With “elsewhere” nothing is searched, and the better source is shown.",
    )
    pointer = forms.CharField(required=False, max_length=400, label="Better source", widget=forms.Textarea({"rows": 2}))
    pointer_url = forms.CharField(
        required=False, max_length=400, label="Its address", validators=[URLValidator(["http", "https"])]
    )

    def __init__(self, data: Any, current: Template) -> None:
        super().__init__(data, initial=asdict(current), label_suffix="")
        self.template = current

    def clean_wording(self) -> str:
        wording = " ".join(self.cleaned_data["wording"].split())
        if {"{", "}"} & set(SLOT.sub("", wording)) or not all(map(str.strip, wording.split("|"))):
            raise forms.ValidationError("A slot is written like {problem}, and no alternative may be empty.")
        try:
            check_template(replace(self.template, wording=wording))
        except CurbsideError as error:
            raise forms.ValidationError(str(error)) from error
        return wording

    def clean(self) -> None:
        if self.cleaned_data.get("view") is View.ELSEWHERE and not self.cleaned_data.get("pointer"):
            self.add_error("pointer", "Say where to look instead.")
        if not self.errors:
            self.template = replace(self.template, **self.cleaned_data)
