"""Any exception as one sentence for the person who has to act on it."""

import errno

from django.db import DatabaseError, InterfaceError, OperationalError

from cds.logs import redact
from medtext.errors import CurbsideError

DISK_FULL = "The disk is full. Free some space and try again; what was already saved is safe."


def explain(error: BaseException) -> str:
    """Safe to store and to show: it repeats no question and no credential."""
    said = str(error).strip().partition("\n")[0]
    if isinstance(error, CurbsideError):
        return str(error)
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or "disk is full" in said or "No space" in said:
        return DISK_FULL
    if isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError:
        return redact(f"The database cannot be used: {said.rstrip('.')}.")
    if isinstance(error, OSError) and error.strerror:
        return redact(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.")
    if isinstance(error, EOFError):
        return "The input ended too soon."
    if isinstance(error, ImportError):
        return f"The installation is incomplete: {said}."
    return f"Something unexpected went wrong ({type(error).__name__})."
