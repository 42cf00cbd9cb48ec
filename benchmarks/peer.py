"""The usual second stage, run by `answer_speed` in an environment that has sentence-transformers.

Reads [[question, [text, ...]], ...] as JSON, and prints the seconds that each question took.
"""

import json
import sys
import time

from sentence_transformers import CrossEncoder  # type: ignore[import-not-found]

if __name__ == "__main__":
    model = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2")
    model.rank("warm up", ["warm up"])
    seconds = []
    for question, texts in json.load(sys.stdin):
        started = time.perf_counter()
        model.rank(question, texts)
        seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))
