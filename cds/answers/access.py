"""The one door to stored questions."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from cds.answers.models import AskedQuestion

Asker = AbstractBaseUser | AnonymousUser


def questions_of(user: Asker) -> QuerySet[AskedQuestion]:
    """The user's own questions. Those asked before any account existed have no owner."""
    return AskedQuestion.objects.filter(owner_id=user.pk)
