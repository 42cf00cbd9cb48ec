from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from cds.accounts.forms import TokenForm
from cds.accounts.models import Token
from cds.accounts.tokens import create_token, revoke_token


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """A new secret is in this one reply: a redirect would have to keep it somewhere."""
    assert isinstance(request.user, User)
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        form, secret = TokenForm(), create_token(owner=request.user, **form.cleaned_data)
    tokens = request.user.tokens.order_by("-id")
    context = {"form": form, "secret": secret, "tokens": tokens, "has_mail": bool(settings.EMAIL_HOST)}
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    revoke_token(token=get_object_or_404(Token, id=number, owner_id=request.user.pk))
    messages.success(request, _("The token no longer works."))
    return redirect("accounts:account")
