"""The sentence encoder: all-MiniLM-L6-v2 as int8 ONNX."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from medtext.errors import CurbsideError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # stored vectors and trained weights suit this one alone
FILES = {  # each one's name there, and its SHA-256
    "tokenizer.json": ("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    "model.onnx": ("onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
}
DIMENSIONS = 384
MAX_TOKENS = 256
LONGEST_WORD = 40  # characters
SIDE_BY_SIDE = 2  # texts; the model runs outside the interpreter's lock

Vector = NDArray[np.float32]
Item = TypeVar("Item")
Result = TypeVar("Result")


def fetch_encoder(folder: Path) -> None:
    """Copy the model into `folder`, so that nothing is downloaded after set-up."""
    for name, (source, checksum) in FILES.items():
        if (folder / name).exists():
            continue
        from huggingface_hub import hf_hub_download

        folder.mkdir(parents=True, exist_ok=True)
        advice = f"Save huggingface.co/{REPOSITORY}/resolve/{REVISION}/{source} as {folder / name}"
        try:
            downloaded = Path(hf_hub_download(REPOSITORY, source, revision=REVISION))
        except Exception as error:  # the hub's errors share no base class
            problem = f"The sentence encoder could not be fetched ({type(error).__name__})."
            raise CurbsideError(f"{problem} {advice}, or check the connection.") from error
        if hashlib.sha256(downloaded.read_bytes()).hexdigest() != checksum:
            raise CurbsideError(f"The sentence encoder's download, {downloaded}, has the wrong checksum. {advice}.")
        Path(shutil.copyfile(downloaded, folder / f"{name}.part")).replace(folder / name)


def open_model(path: Path) -> Any:
    """An ONNX session that uses one core for each call."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


def side_by_side(run: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(SIDE_BY_SIDE) as threads:
        return list(threads.map(run, items))


class Encoder:
    """Safe to share between threads; each text uses one core."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._session = open_model(folder / "model.onnx")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self.pieces = lru_cache(maxsize=30_000)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(word[:LONGEST_WORD], padding=None, truncation=None).ids
        return ids[1:-1] or ids[:1]

    def token_states(self, text: str, max_tokens: int = MAX_TOKENS) -> Vector:
        """One row per word piece. Texts are never batched: int8 scales would make a vector depend on its batch."""
        pieces = self.tokenizer.encode(text, padding=None, truncation=None).ids
        ids = np.array([[*pieces[:-1][: max_tokens - 1], pieces[-1]]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vector = self._session.run(None, inputs)[0][0]
        return states

    def encode(self, text: str, max_tokens: int = MAX_TOKENS) -> Vector:
        """A unit vector for the text's meaning."""
        mean: Vector = self.token_states(text, max_tokens).mean(axis=0)
        return mean / np.linalg.norm(mean)
