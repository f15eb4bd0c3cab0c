"""The ask for a block diagram."""
