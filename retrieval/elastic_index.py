"""The index on an Elasticsearch or OpenSearch server. Elastic's transport layer, unlike its client, talks to both."""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from elastic_transport import NodeConfig, TlsError, Transport, TransportError
from elastic_transport.client_utils import url_to_node_config
from msgspec import Struct, json

from medtext.batches import batched
from retrieval.elastic_query import ANALYSIS, MAPPINGS, render
from retrieval.index import NO_YEAR, Document, Hits, IndexMissing, IndexUnavailable, searchable
from retrieval.query import Query

SEARCH_SECONDS = 10
WRITE_SECONDS = 120
BULK_ACTIONS = 1_000
MAX_HITS = 10_000  # the servers' default window


# It would warn of every retry; a failure is reported once, by whoever made the call.
logging.getLogger("elastic_transport").setLevel(logging.ERROR)


class Cluster(Struct, frozen=True):
    urls: str  # separated by commas; each may hold a user and password
    api_key: str = ""
    ca_certs: str = ""
    shards: int = 1
    replicas: int = 1


class ElasticIndex:
    """An `Index` behind `alias`. Safe to share between threads."""

    def __init__(self, cluster: Cluster, alias: str) -> None:
        self._cluster, self._alias = cluster, alias
        self._headers = {"authorization": f"ApiKey {cluster.api_key}"} if cluster.api_key else {}
        try:
            nodes = [_node(url.strip(), cluster.ca_certs) for url in cluster.urls.split(",")]
            self._transport = Transport(nodes, max_retries=len(nodes), meta_header=False)
        except (ValueError, OSError):
            raise IndexUnavailable(  # not chained: the message could hold the password
                "ELASTICSEARCH_URL must be like https://host:9200, and ELASTICSEARCH_CA_CERTS a certificate file."
            ) from None

    def search(self, query: Query, limit: int) -> Hits:
        body = {
            "query": render(query),
            "size": min(limit, MAX_HITS),
            "sort": ["_score", {"pmid": "desc"}],
            "track_total_hits": True,
        }
        options = "allow_partial_search_results=false&filter_path=hits.total.value,hits.hits._id"
        if self._cluster.shards > 1:
            options += "&search_type=dfs_query_then_fetch"  # scores from the whole index, not from each shard
        hits = self._call("POST", f"/{self._alias}/_search?{options}", body, SEARCH_SECONDS).get("hits")
        if not hits:
            raise IndexUnavailable("ELASTICSEARCH_URL does not answer as a search server does.")
        return Hits(hits["total"]["value"], tuple(hit["_id"] for hit in hits.get("hits", ())))

    def published(self) -> str | None:
        try:
            names = list(self._call("GET", f"/_alias/{self._alias}", seconds=SEARCH_SECONDS))
        except IndexMissing:
            return None
        # A restored snapshot brings its alias with it, and a rebuild then leaves one index again.
        return str(names[0]).removeprefix(f"{self._alias}-") if len(names) == 1 else None

    def create(self, generation: str) -> None:
        for name, details in self._call("GET", f"/{self._alias}-*/_alias").items():
            if not details["aliases"]:
                self._call("DELETE", f"/{name}")
        settings = {
            "number_of_shards": self._cluster.shards,
            "auto_expand_replicas": f"0-{self._cluster.replicas}",  # so that a single node is healthy too
            "analysis": ANALYSIS,
        }
        self._call("PUT", f"/{self._alias}-{generation}", {"settings": settings, "mappings": MAPPINGS})

    def write(self, generation: str, pmids: Collection[str], documents: Iterable[Document]) -> None:
        name = f"{self._alias}-{generation}"
        self._call("GET", f"/{name}/_alias")  # a bulk request would create a missing index, with no mappings
        for actions in batched(_actions(pmids, documents), BULK_ACTIONS):
            lines = b"".join(actions)
            reply = self._call("POST", f"/{name}/_bulk?filter_path=errors,items.*.error.type", lines)
            if reply["errors"]:
                [outcome] = reply["items"][0].values()
                raise IndexUnavailable(f"The search server refused some records ({outcome['error']['type']}).")
        self._call("POST", f"/{name}/_refresh")

    def publish(self, generation: str) -> None:
        name = f"{self._alias}-{generation}"
        others = [other for other in self._call("GET", f"/{self._alias}-*/_alias") if other != name]
        switch = [{"add": {"index": name, "alias": self._alias}}, *({"remove_index": {"index": old}} for old in others)]
        self._call("POST", "/_aliases", {"actions": switch})

    def _call(self, method: str, path: str, body: object = None, seconds: float = WRITE_SECONDS) -> Any:
        content_type = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
        headers = {"accept": "application/json", "content-type": content_type, **self._headers}
        try:
            meta, reply = self._transport.perform_request(
                method, path, body=body, headers=headers, request_timeout=seconds
            )
        except TlsError:
            raise IndexUnavailable(
                "The search server's certificate is not trusted. See ELASTICSEARCH_CA_CERTS."
            ) from None
        except TransportError as error:
            raise IndexUnavailable(f"The search server could not be reached ({type(error).__name__}).") from None
        if meta.status in (401, 403):
            raise IndexUnavailable("The search server refused this site. Check ELASTICSEARCH_API_KEY and its rights.")
        if meta.status == 404 and isinstance(reply, dict):
            raise IndexMissing
        if meta.status >= 300 or not isinstance(reply, dict):
            raise IndexUnavailable(f"The search server failed (HTTP {meta.status}{_kind_of_error(reply)}).")
        return reply


def _kind_of_error(reply: object) -> str:
    """Only its type: the server's own message could quote the query."""
    match reply:
        case {"error": {"root_cause": [{"type": str(kind)}, *_]} | {"type": str(kind)}}:
            return f", {kind}"
    return ""


def _node(url: str, ca_certs: str) -> NodeConfig:
    node = url_to_node_config(url, use_default_ports_for_scheme=True)
    return replace(node, ca_certs=ca_certs) if ca_certs and node.scheme == "https" else node


def _actions(pmids: Collection[str], documents: Iterable[Document]) -> Iterator[bytes]:
    removed = set(pmids)
    for document in documents:
        removed.discard(document.pmid)
        title = searchable(document.title)
        fields = {
            "pmid": int(document.pmid),
            "year": document.year or NO_YEAR,
            "title": title,
            "text": [title, searchable(document.abstract)],
            "concepts": " ".join(document.concepts),
            "title_concepts": " ".join(document.title_concepts),
            "tags": document.tags,
        }
        yield b"%b\n%b\n" % (json.encode({"index": {"_id": document.pmid}}), json.encode(fields))
    for pmid in removed:
        yield json.encode({"delete": {"_id": pmid}}) + b"\n"
