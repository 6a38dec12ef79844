"""Splits that depend on an item's name alone, so that no seed or order can change them."""

import zlib


def hash_bucket(name: str, n_buckets: int) -> int:
    """A number from 0 to `n_buckets` − 1. Bucket 0 is by convention the held-out one."""
    return zlib.crc32(name.encode()) % n_buckets
