"""The one door to NCBI's E-utilities: POST, the shared rate limit, timeouts and retries."""

import logging
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from medtext.errors import CurbsideError
from retrieval.pubmed_replies import Fault, check_status
from retrieval.rate_limit import RateLimit

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")
log = logging.getLogger(__name__)

LARGEST_REPLY = 200_000_000
CONNECT_TIMEOUT = 4.0


class PubMedUnavailable(CurbsideError):
    """PubMed gave no usable reply. `detail` is its own explanation: it may repeat the query, so is not logged."""

    detail = ""


class Patience(Struct, frozen=True):
    """How long one request may take, in seconds."""

    urgent: bool
    tries: int
    silence: float  # allowed on the first try; the nth try allows n times as much
    deadline: float  # for all tries together
    queue: float  # for a place under the rate limit, which does not count against the deadline
    back_off: float  # before the second try, doubling after that
    transit: float  # the longest that a request with no reply yet is taken to need to reach NCBI


CLINICIAN = Patience(urgent=True, tries=4, silence=4, deadline=12.5, queue=30, back_off=0.1, transit=0.2)
HARVEST = Patience(urgent=False, tries=7, silence=12, deadline=300, queue=600, back_off=0.25, transit=0.5)


class EUtilities:
    """Safe to share between threads, which share its connections. With no `url`, PubMed is switched off."""

    def __init__(
        self, url: str, limit: RateLimit, *, api_key: str = "", email: str = "", patience: Patience = CLINICIAN
    ) -> None:
        self._url = url.rstrip("/")
        self._limit = limit
        self._patience = patience
        self._api_key = api_key
        identity = {"db": "pubmed", "retmode": "xml", "tool": "curbside", "email": email, "api_key": api_key}
        self._identity = {name: value for name, value in identity.items() if value}
        self._client: httpx.Client | None = None
        self._opening = threading.Lock()

    def call(self, utility: str, form: dict[str, str], read: Callable[[bytes], T]) -> T:
        """Send the form until `read` accepts the reply or patience runs out."""
        if not self._url:
            raise PubMedUnavailable("PubMed is switched off on this site.")
        patience, left = self._patience, self._patience.deadline
        met: Counter[str] = Counter()
        while True:
            client = self._open()
            ticket = self._limit.take(urgent=patience.urgent, patience=patience.queue)
            if ticket is None:
                raise PubMedUnavailable("PubMed is unavailable: too many searches are waiting for it.")
            attempt, began = met.total() + 1, time.monotonic()
            try:
                return read(self._post(client, utility, form, ticket, min(patience.silence * attempt, left), left))
            except Fault as caught:
                fault = caught
            met[fault.reason] += 1
            pause = max(fault.wait, patience.back_off * 2 ** (attempt - 1)) * random.uniform(1, 1.2)
            left -= time.monotonic() - began + pause
            log.info("PubMed request failed", extra={"utility": utility, "reason": fault.reason, "attempt": attempt})
            if attempt == patience.tries or met[fault.reason] == fault.tries or left <= 0:
                error = PubMedUnavailable(f"PubMed is unavailable: {fault.reason}.")
                error.detail = (fault.detail.replace(self._api_key, "…") if self._api_key else fault.detail)[:300]
                raise error
            time.sleep(pause)

    def _open(self) -> "httpx.Client":
        import httpx  # slow to import, and answers from the library do without it

        with self._opening:
            if self._client is None:
                try:
                    self._client = httpx.Client(limits=httpx.Limits(keepalive_expiry=60))
                except (OSError, ValueError, ImportError, httpx.InvalidURL):  # the last could quote a password
                    raise PubMedUnavailable(
                        "PubMed is unavailable: SSL_CERT_FILE, HTTPS_PROXY or ALL_PROXY cannot be used."
                    ) from None
            return self._client

    def _post(
        self, client: "httpx.Client", utility: str, form: dict[str, str], ticket: str, silence: float, left: float
    ) -> bytes:
        import httpx

        give_up, transit = time.monotonic() + left, self._patience.transit
        sent: list[float] = []

        def trace(event: str, _: object) -> None:
            if event.endswith("send_request_body.complete"):
                self._limit.arrives(ticket, within=transit)
                sent.append(time.monotonic())

        try:
            with client.stream(
                "POST",
                f"{self._url}/{utility}.fcgi",
                data=form | self._identity,
                timeout=httpx.Timeout(silence, connect=min(silence, CONNECT_TIMEOUT)),
                extensions={"trace": trace},
            ) as reply:
                if sent and time.monotonic() < sent[-1] + transit:
                    self._limit.arrives(ticket, within=0)
                body = bytearray()
                for chunk in reply.iter_bytes():
                    body += chunk
                    if time.monotonic() > give_up or len(body) > LARGEST_REPLY:
                        raise Fault("a reply that does not end")
        except httpx.TimeoutException:
            raise Fault("no reply in time") from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise Fault("CURBSIDE_EUTILS_URL is not a web address", tries=1) from None
        except httpx.HTTPError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise Fault("its certificate is not trusted (see SSL_CERT_FILE)", tries=1) from None
            raise Fault("the reply broke off" if sent else "no connection") from None
        finally:
            if not sent:
                self._limit.give_back(ticket)
        whole = bytes(body)
        check_status(reply.status_code, whole, reply.headers.get("Retry-After", ""))
        return whole
