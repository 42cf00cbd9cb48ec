from typing import Any

from django.contrib import messages
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from cds.accounts.forms import LOCKOUT_SECONDS
from cds.accounts.throttle import Limit, spend


class ChangePassword(PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        # An unattended screen must not be a way to guess the password.
        spend(limits=[Limit(f"password changes of {self.request.user.pk}", 10, LOCKOUT_SECONDS)])
        return super().post(*args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password has been changed, and your other browsers are signed out."))
        return super().form_valid(form)
