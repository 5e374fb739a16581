"""Processor time, for the benchmarks that count in decodes."""

import ctypes
import time

import cv2

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
"""glibc's numbers for them."""
KEPT_BYTES = 2**25


def on_one_thread_in_warm_memory():
    """A decode takes over twice as long when its memory has just been given back, and flatters any ratio."""
    cv2.setNumThreads(1)
    for option in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
        ctypes.CDLL(None).mallopt(option, KEPT_BYTES)


def timed(job, *arguments):
    """Its result, and the seconds that it took."""
    started = time.thread_time()
    return job(*arguments), time.thread_time() - started
