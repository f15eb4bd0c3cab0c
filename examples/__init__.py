"""The sample course that `dashpot demo` runs, and systems to start from."""
