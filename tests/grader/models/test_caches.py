"""What is derived from a key is kept on it: it changes no verdict, and goes when the key goes."""

import gc
import pickle
import weakref
from dataclasses import replace

import pytest

from dashpot.grader.key import Key, per_key
from dashpot.grader.kinds.table import kind_of
from tests.grader.models.marking import graded, keys_of, variant


def right_and_wrong(keys):
    right = {name: key.text for name, key in keys.items()}
    wrong = {name: text.replace("k_1", "2*k_1") for name, text in right.items()}
    typed = {name: key for name, key in keys.items() if not kind_of(key).is_realization}
    typical = {name: key.mistakes[0].answer for name, key in typed.items() if key.mistakes}
    return right, wrong, right | typical


def test_no_verdict_depends_on_what_is_still_kept():
    # The two are equal, but stored keys have lists where new ones have tuples.
    keys = {part.name: part.key for part in variant("two-carts").parts}
    stored = keys_of("two-carts")
    sheets = right_and_wrong(keys)
    expected = [graded(keys, **answers) for answers in sheets]
    assert {each.credit for each in expected[0].values()} == {1}
    assert expected[1]["state_space"].follow_through

    derivations = dict.fromkeys(derive for key in keys.values() for derive in key.prepared)
    assert len(derivations) > 10
    for spaces, derive in enumerate(derivations, 1):
        for key in stored.values():
            key.prepared.pop(derive, None)
        for answers, verdicts in zip(sheets, expected, strict=True):
            fresh = {name: text + " " * spaces for name, text in answers.items()}
            assert graded(stored, **fresh) == verdicts, derive


@pytest.mark.parametrize("problem", ["two-carts", "hanging-masses", "cart-force"])
def test_a_graded_key_is_freed_without_the_garbage_collector(problem):
    keys = {name: replace(key) for name, key in keys_of(problem).items()}
    references = {name: weakref.ref(key) for name, key in keys.items()}
    gc.disable()
    try:
        for answers in right_and_wrong(keys):
            graded(keys, **answers)
        keys.clear()
        assert [name for name, key in references.items() if key()] == []
    finally:
        gc.enable()


def test_a_graded_key_can_be_sent_to_a_worker():
    keys = keys_of("two-carts")
    graded(keys, **right_and_wrong(keys)[1])

    assert pickle.loads(pickle.dumps(keys)) == keys


def test_a_key_keeps_only_its_latest_results():
    asked = []
    derive, key = per_key(2)(lambda key, answer: asked.append(answer)), Key("count", "2")

    for answer in "ababca":
        derive(key, answer)

    assert asked == list("abca")
