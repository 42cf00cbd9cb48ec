"""The connection to a search server, against a scripted one. test_index.py covers a real one."""

import json
import ssl
import threading
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from retrieval.elastic_index import Cluster, ElasticIndex
from retrieval.index import Document, Hits, IndexUnavailable
from retrieval.query import Words

FOUND = {"hits": {"total": {"value": 1}, "hits": [{"_id": "7"}]}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.path, self.headers))
        if self.server.status is None:
            return
        is_page = isinstance(self.server.reply, str)
        self.send_response(self.server.status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(self.server.reply).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.status, server.reply = [], 200, FOUND
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    return str(path)


def search(urls, **options):
    return ElasticIndex(Cluster(urls, **options), "site").search(Words("gout"), 5)


def test_the_api_key_or_password_is_sent_and_the_query_is_in_no_address(server):
    assert search(f"http://{server.address}", api_key="KEY1") == Hits(1, ("7",))
    search(f"http://user:pass%40word@{server.address}")
    [(path, with_key), (_, with_password)] = server.seen
    assert with_key["Authorization"] == "ApiKey KEY1" and "gout" not in path
    assert with_password["Authorization"] == f"Basic {b64encode(b'user:pass@word').decode()}"


def test_tls_trusts_only_the_given_authority(server, tmp_path):
    certificate = self_signed(tmp_path / "server.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    accept = server.get_request
    server.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    with pytest.raises(IndexUnavailable, match="certificate is not trusted"):
        search(f"https://{server.address}", api_key="KEY1")
    assert not server.seen
    assert search(f"https://{server.address}", ca_certs=certificate).count == 1


@pytest.mark.parametrize(
    ("status", "reply"),
    [(None, None), (503, {"error": "gout KEY1"}), (401, {}), (200, "<html>"), (404, "<html>"), (200, {"other": 1})],
)
def test_a_failure_is_never_taken_for_no_hits_and_the_next_search_works(server, status, reply):
    index = ElasticIndex(Cluster(f"http://{server.address}", api_key="KEY1"), "site")
    server.status, server.reply = status, reply
    with pytest.raises(IndexUnavailable) as failure:
        index.search(Words("gout"), 5)
    assert "KEY1" not in str(failure.value) and "gout" not in str(failure.value)
    server.status, server.reply = 200, FOUND
    assert index.search(Words("gout"), 5).count == 1


def test_records_refused_inside_a_successful_bulk_reply_are_a_failure(server):
    server.reply = {"errors": True, "items": [{"index": {"error": {"type": "cluster_block_exception"}}}]}
    with pytest.raises(IndexUnavailable, match="cluster_block_exception"):
        ElasticIndex(Cluster(f"http://{server.address}"), "site").write("a", ["1"], [Document("1", "Gout", "", 2000)])


def test_a_failure_is_named_by_its_cause_and_not_by_the_servers_words(server):
    cause = {"type": "circuit_breaking_exception", "reason": "gout"}
    server.status, server.reply = 500, {"error": {"root_cause": [cause], "type": "search_phase_execution_exception"}}
    with pytest.raises(IndexUnavailable, match=r"\(HTTP 500, circuit_breaking_exception\)\.$"):
        search(f"http://{server.address}")


@pytest.mark.parametrize("names", [[], ["site-a", "site-b"]])
def test_an_alias_on_no_index_or_on_two_is_not_a_sound_index(server, names):
    server.reply = {name: {"aliases": {"site": {}}} for name in names}
    assert ElasticIndex(Cluster(f"http://{server.address}"), "site").published() is None


def test_a_bad_address_is_not_repeated():
    with pytest.raises(IndexUnavailable, match="must be like") as failure:
        search("http://user:secret@host:port")
    assert "secret" not in str(failure.value)
