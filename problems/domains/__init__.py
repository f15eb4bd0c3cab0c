"""A folder for each kind of system: its words, its figure and the asks of its own."""
