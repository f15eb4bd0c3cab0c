"""Choices that are shuffled for each paper, and whose right option depends on the draw."""

from collections import Counter

import pytest

from dashpot.grader.judge import judge
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.validation import validate
from tests.problems.authored import CARTS, draws, edited, keys, load, refusal

DAMPING = """
title = "Damping"
ask = ["kind"]

[given]
b = "1 to 12"
k = "4 to 25"

[parts.kind]
prompt = "Which is it?"
mistakes = [{ answer = "overdamped", say = "Compare b^2 with 4k." }]

[parts.kind.choices]
underdamped = "b^2 < 4*k"
"none of these" = "never"
"critically damped" = "b^2 == 4*k"
overdamped = "otherwise"
"""
FIXED = """
title = "A lag"
ask = ["lag"]

[given]
R = "4.7 kohm"
C = "10 uF"

[steps]
tau = { formula = "R*C", unit = "ms" }

[parts.lag]
prompt = "What is its time constant?"
choices = ["{{tau}}", "{{2*tau}}", "{{tau/2}}", "None of the above"]
key = "a"
mistakes = [{ answer = "b", say = "That is twice as long." }]
shuffle = true
"""


def options(part):
    """By letter, as the paper prints them."""
    return {each.text[1]: each.text[4:] for each in part.prompt[1:]}


def test_the_right_option_follows_the_draw_and_has_the_papers_letter(tmp_path):
    seen = Counter()
    for variant in draws(load(tmp_path, DAMPING), 150):
        (part,), ratio = variant.parts, variant.parameters["b"] ** 2 / 4 / variant.parameters["k"]
        right = "underdamped" if ratio < 1 else "overdamped" if ratio > 1 else "critically damped"
        assert ratio == 1 or abs(ratio - 1) > 0.02
        marked = [x for x in options(part) if judge(x, part.key).status == "correct"]
        assert [options(part)[letter] for letter in marked] == [right]
        assert part.answer[0].text == f"({marked[0]}) {right}"
        assert part.entry.choices == tuple(options(part).values())
        assert options(part)["d"] == "none of these"
        assert bool(part.key.mistakes) == (right != "overdamped")
        seen.update([right, marked[0]])
    assert len(seen) == 6
    assert not validate(load(tmp_path, DAMPING), 20).faults


def test_fixed_values_are_shuffled_too_and_a_mistake_goes_with_its_option(tmp_path):
    orders = set()
    for variant in draws(load(tmp_path, FIXED), 40):
        listed, key = options(part := variant.parts[0]), part.key
        assert listed[key.text] == r"$47\,\mathrm{ms}$"
        assert listed[key.mistakes[0].answer] == r"$94\,\mathrm{ms}$"
        orders.add(tuple(listed.values()))
    assert len(orders) == 6


def test_a_papers_order_is_the_same_every_time(tmp_path):
    first, again = (load(tmp_path, FIXED).draw(Chance("a"), {}).parts[0] for _ in range(2))
    assert first.prompt == again.prompt


def test_a_plain_list_keeps_its_order_and_shuffling_keeps_the_numbers(tmp_path):
    text = CARTS.replace("ask = [", 'ask = ["own", ', 1)
    text += '\n[parts.own]\nprompt = "?"\nchoices = ["up", "down", "still"]\nkey = "up"\n'
    plain, shuffled = (draws(load(tmp_path, x), 8) for x in (text, text + "shuffle = true"))
    assert {each.parts[0].entry.choices for each in plain} == {("up", "down", "still")}
    assert len({each.parts[0].entry.choices for each in shuffled}) > 1
    assert [each.parameters for each in plain] == [each.parameters for each in shuffled]


def test_several_options_may_be_right_if_the_author_says_so(tmp_path):
    text = edited(DAMPING, '"never"', '"b > 0 and k > 0 or b < -1"')
    text = edited(edited(text, '"1 to 12"', "1"), "prompt =", "several = true\nprompt =")
    assert draws(load(tmp_path, text), 1)[0].parts[0].key.text == "underdamped; none of these"


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (DAMPING, "prompt =", 'key = "a"\nprompt =', "already say which is right"),
        (DAMPING, '"never"', '"b"', "not an inequality"),
        (DAMPING, '"never"', "true", "wrong kind of value"),
        (DAMPING.replace("1 to 12", "20"), '"otherwise"', '"never"', "no choice is right"),
        (DAMPING.replace("1 to 12", "1"), '"never"', '"b > 0"', "both right"),
        (FIXED, "{{tau/2}}", "{{tau*1}}", "printed alike"),
        (FIXED, "{{tau/2}}", "{{T}}", "no value named"),
        (FIXED, "None of the above", "Both (a) and (b)", "names letters"),
    ],
)
def test_a_faulty_choice_is_refused(tmp_path, text, old, new, words):
    assert words in refusal(tmp_path, edited(text, old, new)).cause


FRACTIONS = r"""
title = "Partial fractions"
text = 'Let $F(s) = \dfrac{k}{(s + {{a}})(s + {{b}})}$, where $b$ is a rate.'
ask = ["f", "shape"]
variables = ["s"]
given = { a = "1 to 3", b = "4 to 7", k = "2 to 9" }
[parts.f]
prompt = "Find a formula for $f(t)$."
key = "{{k/(b-a)}}*(exp(-{{a}}*t) - exp(-{{b}}*t))"
[parts.shape]
prompt = "What does $f(t)$ do?"
choices = ["It crosses zero", "It rises, then decays", "It decays as $e^{-t}$"]
key = "b"
"""


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("(b) It rises, then decays", "correct"),
        ("b) it rises then decays.", "correct"),
        ("It rises, then decays", "correct"),
        ("b) rises", "correct"),
        ("b. Both exponentials cancel at first", "correct"),
        ("(a) It crosses zero", "incorrect"),
        ("(b) It crosses zero", "review"),
        ("a. It rises, then decays", "review"),
        ("b) decays", "review"),
        ("(b) It never rises", "review"),
    ],
)
def test_an_option_may_be_copied_from_the_handout(tmp_path, answer, status):
    (variant,) = draws(load(tmp_path, FRACTIONS), 1)

    assert judge(answer, keys(variant)["shape"]).status == status


def test_the_handout_lists_only_values_that_it_names_and_says_what_to_type(tmp_path):
    (variant,) = draws(load(tmp_path, FRACTIONS), 1)

    assert [given.latex for given in variant.givens] == ["b", "k"]
    assert [part.entry.how for part in variant.parts] == [
        "An expression in t.",
        "The letter of your choice.",
    ]
