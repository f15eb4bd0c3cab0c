"""The run folder: its format, and safe writing."""
