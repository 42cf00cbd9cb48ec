from dataclasses import dataclass, field

from evidence.findings import Search
from medtext.message import Message

AFTER_A_FAILURE = Message("After another treatment had failed")


@dataclass
class Haul:
    """What one source's searches brought in."""

    pages: list[tuple[str, ...]] = field(default_factory=list)  # each search's PMIDs, best first
    searches: list[Search] = field(default_factory=list)
    not_found: set[str] = field(default_factory=set)  # phrases that PubMed dropped
    failed: bool = False

    def pmids(self) -> list[str]:
        """Each search's best, then each one's second best, and so on."""
        depth = max(map(len, self.pages), default=0)
        return list(dict.fromkeys(page[rank] for rank in range(depth) for page in self.pages if rank < len(page)))
