"""Reading abstracts in full, against the encoder alone, in CPU time: `python -m benchmarks.reading_speed`."""

import time

from benchmarks.readings import indexed, row, toolkit
from evidence.read import Reader

WARM_UP, TIMED = 100, 500


def main() -> None:
    reader, encoder = Reader(toolkit()), toolkit().encoder
    records = [citation for citation in indexed() if citation.abstract][::4]
    for citation in records[:WARM_UP]:
        reader.read(citation)
    ours = theirs = 0.0
    for citation in records[WARM_UP : WARM_UP + TIMED]:
        started = time.process_time()
        reader.read(citation)
        between = time.process_time()
        encoder.encode(citation.text)
        ours, theirs = ours + between - started, theirs + time.process_time() - between
    row(f"{TIMED} abstracts on one core", ["a second", "ratio"])
    row("Curbside", [TIMED / ours, theirs / ours])
    row("the encoder alone", [TIMED / theirs, 1])


if __name__ == "__main__":
    main()
