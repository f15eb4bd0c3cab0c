"""The questions that can be asked of any linear system, with their keys and worked steps."""
