"""The index that the settings choose."""

from functools import cache
from pathlib import Path
from secrets import token_hex

from django.conf import settings

from cds.library.models import IndexState
from retrieval.index import Index


def search_index() -> Index:
    if not settings.ELASTICSEARCH_URL:
        return _embedded(settings.CURBSIDE_HOME / "index")
    return _on_server(settings.ELASTICSEARCH_URL, f"{settings.ELASTICSEARCH_INDEX}-{index_state().site}")


def index_state() -> IndexState:
    return IndexState.objects.get_or_create(pk=1, defaults={"site": token_hex(4)})[0]


@cache
def _embedded(folder: Path) -> Index:
    from retrieval.embedded_index import EmbeddedIndex

    return EmbeddedIndex(folder)


@cache
def _on_server(urls: str, alias: str) -> Index:
    from retrieval.elastic_index import Cluster, ElasticIndex

    cluster = Cluster(
        urls,
        api_key=settings.ELASTICSEARCH_API_KEY,
        ca_certs=settings.ELASTICSEARCH_CA_CERTS,
        shards=settings.ELASTICSEARCH_SHARDS,
        replicas=settings.ELASTICSEARCH_REPLICAS,
    )
    return ElasticIndex(cluster, alias)
