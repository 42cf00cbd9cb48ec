import time
import timeit


def cpu_seconds(work):
    """With the collector off, since one pass over a whole test run's objects takes half a second."""
    return timeit.timeit(work, timer=time.process_time, number=1)
