"""Named public data, loaded into plain objects. Import each loader from its own module."""
