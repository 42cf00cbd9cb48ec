"""Accounts, and saved answers that belong to them."""

from django.contrib.auth.models import Permission, User
from django.test import Client
from lxml import html

from cds.answers.actions import store_question
from cds.answers.asking import Ask, answer_from_library
from evidence.search.options import Options

PASSWORD = "a long enough phrase"


def account(name, *permissions, **fields):
    user = User.objects.create_user(name, password=PASSWORD, **fields)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def save(user, answer):
    """A final answer, made by hand."""
    ask = Ask(answer.analysis.text, options=Options(source="library"))
    return store_question(user=user, ask=ask, analysis=answer.analysis, first_answer=answer)


def ask(user, text):
    return save(user, answer_from_library(Ask(text)))


def found(response, path):
    """The words of each element that an XPath finds."""
    return [" ".join(element.text_content().split()) for element in html.fromstring(response.text).xpath(path)]
