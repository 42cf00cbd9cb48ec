"""What the screens share: their place in the admin, their guard and their frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from cds.curation.roles import EDIT_SEARCHING, EDIT_WARNINGS, JUDGE, RETRAIN, REVIEW
from medtext.errors import CurbsideError

View = Callable[..., HttpResponse]


class Screen(NamedTuple):
    route: str
    name: str
    permission: str
    group: str
    purpose: str


QUESTIONS, ANSWERS, MEASURING = "Questions", "How it answers", "Making it better"
SCREENS = (
    Screen("review", "Review", REVIEW, QUESTIONS, "Give each question its type, the most useful first."),
    Screen("questions", "All questions", REVIEW, QUESTIONS, "Find, annotate and recode in bulk."),
    Screen("clusters", "Clusters", REVIEW, QUESTIONS, "What the site is asked, and what it fails to answer."),
    Screen("agreement", "Agreement", REVIEW, QUESTIONS, "Second opinions, kappa, and labels to settle."),
    Screen("redact", "Redact", REVIEW, QUESTIONS, "Remove patient details, and accept as training data."),
    Screen("import", "Import and export", REVIEW, QUESTIONS, "NLM's XML, CSV and JSON Lines."),
    Screen("history", "History", REVIEW, QUESTIONS, "Who changed what, with undo."),
    Screen("terms", "Local terms", EDIT_SEARCHING, ANSWERS, "This site's abbreviations and synonyms."),
    Screen("templates", "Templates", EDIT_SEARCHING, ANSWERS, "How each of the 64 types is searched."),
    Screen("warnings", "Drug warnings", EDIT_WARNINGS, ANSWERS, "Withdrawn drugs and major warnings."),
    Screen("models", "Retrain", RETRAIN, MEASURING, "Fit the classifier to this site, compare, roll back."),
    Screen("sets", "Judge", JUDGE, MEASURING, "Rate pooled citations blind, and compare the rankers."),
)
# The admin's own lists, under their headings, and what each is for.
LISTS = {
    "The library": {
        "library.record": "Every citation in the library. Search by PMIDs, or by words.",
        "library.upload": "Citation files added to the library.",
        "harvest.topic": "PubMed searches whose results are kept in the library.",
        "harvest.mirror": "Copies of NLM's files, added with “curbside mirror”.",
        "jobs.job": "Background work and its progress.",
    },
    "People and programs": {
        "auth.user": "Who can sign in, and who is staff.",
        "auth.group": "Sets of staff permissions, such as Librarians.",
        "accounts.token": "Keys that let programs ask. Users make their own on their account page.",
        "clinic.recordsystem": "Health records that may call CDS Hooks, with their keys.",
        "clinic.cardoutcome": "What clinicians did with CDS Hooks cards.",
    },
}


def screens_for(user: User) -> list[Screen]:
    return [screen for screen in SCREENS if user.has_perm(screen.permission)]


def guarded(view: View, permission: str) -> View:
    """Behind the admin's sign-in and the permission. A refused action returns to its screen with the reason."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not staff(request).has_perm(permission):
            raise PermissionDenied
        if any("\0" in value for _, values in (*request.POST.lists(), *request.GET.lists()) for value in values):
            raise BadRequest  # PostgreSQL cannot store or compare it
        try:
            return view(request, **arguments)
        except CurbsideError as error:
            messages.error(request, str(error))
            return go_back(request) if request.method == "POST" else redirect("admin:index")

    return admin.site.admin_view(checked)


def staff(request: HttpRequest) -> User:
    return cast(User, request.user)


def go_back(request: HttpRequest) -> HttpResponse:
    address = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(address, request.get_host())
    return redirect(address) if is_ours else redirect("admin:index")


def show(request: HttpRequest, template: str, *, title: str, within: str, **context: Any) -> HttpResponse:
    """`within` is the route of the screen that this page is, or belongs to. A title never holds a question."""
    frame = {"title": title, "within": within, "screens": screens_for(staff(request)), "is_nav_sidebar_enabled": False}
    return render(request, f"curation/{template}.html", admin.site.each_context(request) | frame | context)


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted_ids(request: HttpRequest) -> list[int]:
    return [int(value) for value in request.POST.getlist("id") if value.isdecimal() and len(value) < 18]


def download(name: str, content: str) -> HttpResponse:
    kind = "text/csv" if name.endswith(".csv") else "text/plain"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
