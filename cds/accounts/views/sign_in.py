from typing import Any

from django.contrib.auth.views import LoginView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from cds.accounts.first_account import accounts_exist
from cds.accounts.forms import SignInForm


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(accounts_exist=accounts_exist(), **context)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.retry_after:
            response.status_code, response["Retry-After"] = 429, form.retry_after
        return response


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """In place of the admin's own form, so that there is one way in and it is throttled."""
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied(_("These pages are for the site’s staff."))
    return redirect_to_login(reverse("admin:index"))
