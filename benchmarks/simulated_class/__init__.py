"""A seeded class of simulated students, and how the grader treats them.

python -m benchmarks.simulated_class [ANSWERS]    answers of each sort, for each problem and kind

The students take the true arrows from the key. All else they do themselves, in SymPy: their slips,
Newton's law, their states, diagrams and functions. Only this file knows dashpot's names for causes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks.simulated_class import coding, writing
from benchmarks.simulated_class.student import Belief, Handout, Slip, faultless, mistaken
from dashpot.grader.credit import Policy
from dashpot.grader.key import Key
from dashpot.grader.problem import grade_problem
from dashpot.problems.catalog import LIBRARY
from dashpot.problems.files.problem_file import problem_from_data, read_data
from dashpot.problems.loading import load_problem
from dashpot.problems.sampling.chance import Chance

SYSTEMS = Path(__file__).parents[2] / "examples" / "systems"
PARTS = ["fbd", "eom", "states", "state_space", "rhs", "blocks"]
CARTS = {"cart-force": "force", "cart-displacement": "displacement"}
BUILT_IN = ["hanging-masses", *CARTS, "incline-pulley"]
EXAMPLES = sorted(path.stem for path in SYSTEMS.glob("*.toml"))
FAMILIES = ("random-translational", "random-rotational", "random-mixed")
RANDOM = [f"{family} {draw}" for family in FAMILIES for draw in range(4)]
# The kinds of cause that name each slip rightly.
CAUSES = {
    "missing": ("missing", "no-weight"),
    "reversed": ("sign", "weight-sign"),
    "absolute": ("absolute", "absolute-friction"),
    "no rate": ("not-a-rate",),
    "cosine": ("cosine-for-sine",),
    "whole weight": ("whole-weight",),
    "no gravity": ("no-gravity", "missing"),
    "swapped": ("swapped",),
    "wrong mass": ("wrong-mass",),
}


@dataclass
class Results:
    """By kind of answer."""

    valid: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    slipped: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    followed: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def keys_of(name: str) -> dict[str, Key]:
    """The problem with every kind of model asked for."""
    use, _, draw = name.partition(" ")
    if use in FAMILIES:
        problem = load_problem(use, {"parts": PARTS[:-1]})
    else:
        data, _ = read_data((LIBRARY if use in BUILT_IN else SYSTEMS) / f"{use}.toml")
        asks = {"ask": PARTS, "parts": {"blocks": {"own": True}}}
        if use in CARTS:
            section = next(each for each in data["section"] if each["id"] == CARTS[use])
            asks = {"section": [section | asks], "sections": [CARTS[use]]}
        problem = problem_from_data(data | asks, use)
    return {part.name: part.key for part in problem.draw(Chance(f"class {draw}"), {}).parts}


def written(belief: Belief, key: Key, random: Random) -> str:
    if key.kind == "function":
        return coding.function(belief, random, key.details)
    return getattr(writing, key.kind)(belief, random)


def simulate(problems: Sequence[str], answers: int, slips: int) -> Results:
    """For each problem and kind: so many valid forms, and at most so many answers with a slip."""
    results = Results()
    for name in problems:
        keys, random = keys_of(name), Random(name)
        diagrams = keys["fbd"]
        handout = Handout(diagrams.details, keys["states"].details["model"], list(diagrams.varying))
        true = faultless(handout)
        beliefs = [each for each in mistaken(handout) if each.solved not in ({}, true.solved)]
        for part, key in keys.items():
            for answer in dict.fromkeys(written(true, key, random) for _ in range(answers)):
                # These students choose valid states, but not always the fewest.
                verdict = grade_problem({part: key}, {part: answer}, Policy(not_smallest=1))[part]
                results.valid[key.kind][verdict.status] += 1
                if verdict.status != "correct":
                    results.failures.append(f"{name}, valid: {answer!r}: {verdict.message}")
            able = [each for each in beliefs if _can_show(each, true, key)]
            for belief in random.sample(able, min(slips, len(able))):
                _grade_slip(belief, beliefs, name, key, random, results)
        signs = [
            each for each in beliefs if each.slip.kind == "reversed" and each.states == true.states
        ]
        for belief in random.sample(signs, min(slips // 3 + 1, len(signs))):
            _follow(belief, name, keys, random, results)
    return results


def _can_show(belief: Belief, true: Belief, key: Key) -> bool:
    if key.kind == "forces":
        return belief.inertia == true.inertia
    return key.kind == "system" or (key.kind != "states" and belief.states == true.states)


def _grade_slip(
    belief: Belief, beliefs: Sequence[Belief], name: str, key: Key, random: Random, results: Results
) -> None:
    if not (answer := written(belief, key, random)):
        return
    verdict = grade_problem({"part": key}, {"part": answer}, Policy())["part"]
    alike = [each.slip for each in beliefs if each.solved == belief.solved]
    causes = [cause for cause in re.split(" or | and ", verdict.mistake) if cause]
    outcome = "wrongly named" if causes else "not named"
    if any(_names(cause, slip, belief.handout) for cause in causes for slip in alike):
        outcome = "rightly named"
    outcome = "correct" if verdict.status == "correct" else outcome
    results.slipped[key.kind][outcome] += 1
    if outcome != "rightly named":
        said = f"{verdict.mistake} {verdict.message}"
        results.failures.append(f"{name}, {belief.slip}, {outcome}: {answer!r}: {said}")


def _names(cause: str, slip: Slip, handout: Handout) -> bool:
    """Whether a cause, such as sign:b:m_2, is of the slip's kind, element and body."""
    kind, *subjects = cause.split(":")
    if kind not in CAUSES[slip.kind]:
        return False
    if slip.kind == "no gravity":
        return kind == "no-gravity" or subjects == ["weight"]
    if slip.kind == "swapped":
        return set(subjects) == set(slip.element.split(":"))
    if slip.kind == "wrong mass":
        return subjects[0] == slip.body
    ends = {arrow.body for arrow in handout.arrows if arrow.element == slip.element}
    if len(ends) > 1:
        return subjects == [slip.element, *filter(None, [slip.body])]
    return subjects[:1] in ([], [slip.element])


def _follow(
    belief: Belief, name: str, keys: Mapping[str, Key], random: Random, results: Results
) -> None:
    """One sign is wrong in the free-body diagrams, and all that follows is faultless."""
    answers = {part: written(belief, key, random) for part, key in keys.items() if part != "states"}
    verdicts = grade_problem(keys, answers, Policy())
    losing = [part for part, answer in answers.items() if answer and verdicts[part].credit != 1]
    told = all("only once" in each.message for each in verdicts.values() if each.follow_through)
    results.followed["once" if losing == ["fbd"] and told else "otherwise"] += 1
    if losing != ["fbd"]:
        results.failures.append(f"{name}, {belief.slip}: loses in {losing}: {answers}")


def table(results: Results) -> Iterator[str]:
    outcomes = ("correct", "rightly named", "wrongly named")
    yield "| kind | valid forms | graded correct | with a slip | " + " | ".join(outcomes) + " |"
    yield "|---" * 7 + "|"
    for kind, valid in results.valid.items():
        slipped = results.slipped[kind]
        counts = [
            valid.total(),
            valid["correct"],
            slipped.total(),
            *map(slipped.__getitem__, outcomes),
        ]
        yield f"| `{kind}` | " + " | ".join(map(str, counts)) + " |"
    followed = results.followed
    yield f"\nA sign error cost once for {followed['once']} of {followed.total()} students."
