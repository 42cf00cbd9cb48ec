import platform
import subprocess
import sys

import pytest

MEGABYTES_KEPT = """
import psutil
from cds.heap import bound_heap

bound_heap()
before = psutil.Process().memory_info().rss
for _ in range(3):
    block = b"x" * 30_000_000
    del block
print((psutil.Process().memory_info().rss - before) / 2**20)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is told")
def test_large_blocks_go_back_to_the_system_when_freed():
    def kept(script):
        return float(subprocess.check_output([sys.executable, "-c", script]))

    assert kept(MEGABYTES_KEPT) < 5 < kept(MEGABYTES_KEPT.replace("\nbound_heap()", ""))
