"""The site's PubMed client."""

from functools import cache

from django.conf import settings

from cds.jobs.ledgers import shared_ledger
from retrieval.eutils import CLINICIAN, HARVEST, EUtilities
from retrieval.pubmed import PubMed
from retrieval.rate_limit import RateLimit


def pubmed_client(urgent: bool = True) -> PubMed:
    """An urgent client goes first under the rate limit and gives up within seconds; the other is patient."""
    return _client(
        settings.CURBSIDE_EUTILS_URL, settings.CURBSIDE_EUTILS_RATE, settings.NCBI_API_KEY, settings.NCBI_EMAIL, urgent
    )


@cache
def _client(url: str, rate: float, api_key: str, email: str, urgent: bool) -> PubMed:
    limit = RateLimit(shared_ledger(), rate)
    return PubMed(EUtilities(url, limit, api_key=api_key, email=email, patience=CLINICIAN if urgent else HARVEST))
