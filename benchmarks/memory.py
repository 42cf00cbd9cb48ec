"""Each process's peak memory with `crowd` in the library, and whether it grows with the size of a load.

python -m benchmarks.memory

The site's processes are measured while its worker reads the records and questions are answered. Needs Linux.
"""

import gzip
import re
from pathlib import Path

import httpx

from benchmarks.crowding import running
from benchmarks.data import DATA, rows
from benchmarks.throwaway import Site, empty_site

CROWD = DATA / "inquiries/crowd.xml.gz"
COPIES = 4
QUESTIONS = 20


def write_copies(path: Path) -> None:
    """One file that holds `crowd` several times over, under new PMIDs."""
    with gzip.open(path, "wb", compresslevel=1) as copies:
        for copy in range(1, COPIES + 1):
            with gzip.open(CROWD) as lines:
                copies.writelines(line.replace(b'Version="1">', b'Version="1">%d0000' % copy) for line in lines)


def family(pid: int) -> list[int]:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return [pid, *(member for child in children for member in family(int(child)))]


def site_peaks(site: Site) -> dict[str, float]:
    with running(site, "off", "start", "--port", 0, "--sites", 1) as server:
        address = re.search(r"http://\S+(?=/)", server.stdout.readline() if server.stdout else "")
        assert address, "The site did not start."
        for topic in rows("inquiries/topics.jsonl")[:QUESTIONS]:
            question = {"text": topic["text"], "source": "library"}
            httpx.post(f"{address[0]}/api/v1/ask", json=question, timeout=120).raise_for_status()
        peaks = {}
        for pid in family(server.pid):
            words = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
            name = " ".join(word for word in words[1:] if word.isalpha())
            peaks[name] = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10
        return peaks


def main() -> None:
    with empty_site() as site:
        write_copies(site.home / "copies.xml.gz")
        larger = site.run("load", "--defer", site.home / "copies.xml.gz").peak_megabytes
    with empty_site() as site:
        usual = site.run("load", "--defer", CROWD).peak_megabytes
        peaks = {"load --defer": usual, **site_peaks(site)}
        peaks["ask"] = site.run("ask", "--source", "library", "Do statins prevent stroke?").peak_megabytes
    print("Peak resident memory with crowd, mapped files included (to reach 1,000 MB, aim 500)")
    for name, megabytes in peaks.items():
        print(f"  {name:<20}{megabytes:6.0f} MB")
    print(f"Loading {COPIES} times as many records takes {larger:.0f} MB: {larger / usual:.2f} times as much")


if __name__ == "__main__":
    main()
