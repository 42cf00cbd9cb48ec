from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from cds.accounts.models import Token
from cds.accounts.refusals import when_to_retry
from cds.accounts.throttle import Limit, Throttled, refund, sender_of, spend

LOCKOUT_SECONDS = 15 * 60


class SignInForm(AuthenticationForm):
    """An attempt is counted before its password is checked, so that many at once get no further than one by one."""

    retry_after = 0

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        name, sender = self.cleaned_data["username"].casefold(), sender_of(self.request)
        # The first is the tightest, so that one machine cannot lock a person out of all the others.
        limits = [
            Limit(f"sign-ins from {sender} as {name}", 5, LOCKOUT_SECONDS),
            Limit(f"sign-ins as {name}", 25, LOCKOUT_SECONDS),
            Limit(f"sign-ins from {sender}", 100, LOCKOUT_SECONDS),
        ]
        try:
            spend(limits=limits)
        except Throttled as throttled:
            self.retry_after = throttled.seconds
            problem = _("Too many sign-ins have failed.")
            raise forms.ValidationError(f"{problem} {when_to_retry(throttled)}") from None
        cleaned = super().clean()
        refund(limits=limits)
        return cleaned


class FirstAdministratorForm(BaseUserCreationForm):  # type: ignore[type-arg]
    keep_questions = forms.BooleanField(
        label=_("Keep the questions asked so far, in this account"),
        help_text=_("Otherwise they are deleted."),
        required=False,
        initial=True,
    )

    class Meta:
        model = User
        fields = ["username", "email"]


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What will use it"), max_length=80)
    purpose = forms.ChoiceField(label=_("Good for"), choices=Token.Purpose.choices)
