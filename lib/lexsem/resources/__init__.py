"""The registry of named data, its downloads and mirror, and the cache of derived results."""
