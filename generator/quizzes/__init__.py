"""Pools of variants as the questions of a learning platform."""
