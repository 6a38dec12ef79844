"""Named public data and taggers: where they come from, loaded into plain objects."""
