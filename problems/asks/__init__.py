"""The questions that can be asked of any model. Nothing here knows a domain."""
