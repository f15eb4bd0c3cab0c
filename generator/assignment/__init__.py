"""The assignment file, and the starter files that `dashpot new` writes."""
