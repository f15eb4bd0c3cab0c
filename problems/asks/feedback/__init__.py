"""The asks about a feedback loop around the system."""
