from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cds.accounts.first_account import create_first_administrator, link_is_good
from cds.accounts.forms import FirstAdministratorForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def first_administrator(request: HttpRequest, secret: str) -> HttpResponse:
    if not link_is_good(secret):
        raise PermissionDenied(_("This link has been used or has expired."))
    form = FirstAdministratorForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/first_administrator.html", {"form": form})
    given = form.cleaned_data
    user = create_first_administrator(
        username=given["username"],
        password=given["password1"],
        email=given["email"],
        keep_questions=given["keep_questions"],
    )
    if user:
        login(request, user)
    return redirect("answers:home")
