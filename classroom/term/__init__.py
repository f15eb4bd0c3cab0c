"""One gradebook for a term, from the grades of many runs."""
