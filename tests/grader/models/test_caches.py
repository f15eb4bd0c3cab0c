"""A large class pushes entries out of one cache while another keeps its own."""

import sys

from tests.grader.models.marking import graded, keys_of, variant

PACKAGES = ("dashpot.grader", "dashpot.notation.engineering")


def caches():
    modules = [module for name, module in sys.modules.items() if name.startswith(PACKAGES)]
    found = (each for module in modules for each in vars(module).values())
    return list(dict.fromkeys(each for each in found if hasattr(each, "cache_clear")))


def test_no_verdict_depends_on_what_is_still_cached():
    # The two are equal, but stored keys have lists where new ones have tuples.
    keys = {part.name: part.key for part in variant("two-carts").parts}
    stored = keys_of("two-carts")
    right = {name: key.text for name, key in keys.items()}
    wrong = {name: text.replace("k_1", "2*k_1") for name, text in right.items()}
    expected = [graded(keys, **answers) for answers in (right, wrong)]
    assert {each.credit for each in expected[0].values()} == {1}
    assert expected[1]["state_space"].follow_through

    for spaces, cache in enumerate(caches(), 1):
        cache.cache_clear()
        for answers, verdicts in zip((right, wrong), expected, strict=True):
            fresh = {name: text + " " * spaces for name, text in answers.items()}
            assert graded(stored, **fresh) == verdicts, cache
