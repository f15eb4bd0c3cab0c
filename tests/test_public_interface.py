"""What a release offered, every later one offers. The list only ever grows."""

from pathlib import Path

from tests.interface import interface

RELEASED = set((Path(__file__).parent / "data/public-interface.txt").read_text().splitlines())


def test_nothing_that_was_released_is_gone_or_has_become_required():
    offered = {*interface(), *(f"{line} required" for line in interface())}

    assert RELEASED - offered == set()


def test_nothing_becomes_public_by_accident():
    assert {line for line in interface() if not {line, f"{line} required"} & RELEASED} == set()
