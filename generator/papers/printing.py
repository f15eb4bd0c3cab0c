"""Gives a handout its page codes, and records where its boxes are."""

from dashpot.generator.papers.job import WrittenPaper


def add_codes(written: WrittenPaper) -> None:
    """Stamp the paper's handout, which has just been typeset."""
