from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from cds.clinic.models import CardOutcome, RecordSystem


class RecordSystemForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_keys(self) -> str:
        from cds.clinic.ehr.callers import public_keys  # cryptography is slow to import, and every command loads this

        keys: str = self.cleaned_data["keys"]
        try:
            public_keys(keys)
        except ValueError:
            raise forms.ValidationError(_("Paste a JWK Set of public RSA or EC keys, and no private key.")) from None
        return keys


@admin.register(RecordSystem)
class RecordSystemAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = RecordSystemForm
    list_display = ("name", "issuer", "active")


@admin.register(CardOutcome)
class CardOutcomeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("received_at", "service", "outcome", "caller")
    list_filter = ("service", "outcome")
    show_facets = admin.ShowFacets.ALWAYS

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: CardOutcome | None = None) -> bool:
        return False
