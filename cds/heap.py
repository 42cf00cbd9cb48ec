"""Keeping a process's memory level over a long run.

Left alone, glibc gives each new thread a heap of its own, and once a large block has been freed it keeps the next ones
for ever. The index's writer starts threads with large blocks for each batch, so a load would grow with every batch.
"""

import ctypes
import gc

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h
LIMITS = {
    M_ARENA_MAX: 2,
    M_MMAP_THRESHOLD: 2**20,  # a block this large goes back to the system when it is freed
    M_TRIM_THRESHOLD: 8 * 2**20,  # about what one answer uses, so that the next need not ask for it again
}
OBJECTS_BETWEEN_COLLECTIONS = 30_000  # more than an answer makes, and nearly all of those free themselves


def bound_heap() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):  # macOS has none
        for option, value in LIMITS.items():
            set_option(option, value)
