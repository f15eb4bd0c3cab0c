"""From an assignment to handouts, keys and the record."""
