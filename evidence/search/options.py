"""What the user may choose about a search."""

from datetime import date

from msgspec import Struct

from evidence.policy import Policy
from medtext.errors import CurbsideError
from retrieval.filters import DESIGN_NAMES, design_filter, group_filter, journal_filter, named_filter
from retrieval.query import AnyOf, Query, Years

SOURCES = ("auto", "library", "pubmed")
AGE_GROUPS = ("infant", "child", "adolescent", "adult", "older")
FIRST_YEAR, LAST_YEAR = 1800, 3000
MAX_LIMIT = 1000
MAX_QUERY_LENGTH = 10_000
RECENT_YEARS = 5


class Options(Struct, frozen=True):
    source: str = "auto"
    limit: int = 10
    before: int | None = None  # the answer as of this year, which is included
    ranker: str = "fusion"
    designs: tuple[str, ...] = ()
    since: int | None = None
    age_group: str | None = None
    trusted: bool = False  # only the operator's journals or, if there is no such list, MEDLINE's
    pubmed_query: str = ""  # sent as written, in place of the planned searches

    @property
    def this_year(self) -> int:
        return min(self.before or 9999, date.today().year)

    @property
    def recent(self) -> Years:
        return Years(self.this_year - RECENT_YEARS, self.before)


def check_options(options: Options) -> None:
    for what, values, allowed in (
        ("source", [options.source], SOURCES),
        ("design", options.designs, DESIGN_NAMES),
        ("age group", filter(None, [options.age_group]), AGE_GROUPS),
    ):
        for value in values:
            if value not in allowed:
                raise CurbsideError(f"There is no {what} “{value}”. Choose from: {', '.join(allowed)}.")
    if not 1 <= options.limit <= MAX_LIMIT:
        raise CurbsideError(f"The limit must be from 1 to {MAX_LIMIT}.")
    if any(year is not None and not FIRST_YEAR <= year <= LAST_YEAR for year in (options.since, options.before)):
        raise CurbsideError("A year must have four digits, such as 2015.")
    if options.since and options.before and options.since > options.before:
        raise CurbsideError("The first year is later than the last.")
    if len(options.pubmed_query) > MAX_QUERY_LENGTH:
        raise CurbsideError(f"A PubMed query may have {MAX_QUERY_LENGTH:,} characters at most.")


def limits(options: Options, policy: Policy) -> tuple[Query, ...]:
    """The user's choices as clauses for every query, so that they do not just thin out the candidates."""
    clauses: list[Query] = []
    if options.since or options.before:
        clauses.append(Years(options.since, options.before))
    if options.designs:
        clauses.append(AnyOf(tuple(map(design_filter, options.designs))))
    if options.age_group:
        clauses.append(group_filter(options.age_group))
    if options.trusted:
        journals = tuple(map(journal_filter, policy.trusted_journals))
        clauses.append(AnyOf(journals) if journals else named_filter("medline"))
    return tuple(clauses)
