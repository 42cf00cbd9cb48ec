from django.contrib.sessions.backends.db import SessionStore

from cds.accounts.throttle import forget_ended_periods
from cds.jobs import periodic


@periodic(3600)
def delete_ended_sessions() -> None:
    SessionStore.clear_expired()
    forget_ended_periods()
