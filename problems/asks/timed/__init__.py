"""The asks that follow a system in time."""
