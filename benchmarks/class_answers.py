"""A class's answers, all different: the keys rearranged as students do, and some made wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from sympy import Add, Expr, Symbol, expand, factor_terms, fraction, parse_expr, together

from dashpot.grader.key import Key
from dashpot.record.run import Paper

SHARE_WRONG = 0.25
TRIES = 10
GLUE = re.compile(r"( ?[;,:=\[\]] ?| (?:up|down|left|right)[a-z ]*| (?:m|s|deg|rad/s)(?=;|$))")
NUMBER = re.compile(r"-?\d+\.\d+")


@dataclass(frozen=True)
class Answer:
    text: str
    formulas: tuple[tuple[str, str], ...]  # each with the key's formula that it answers
    is_system: bool  # so each formula is an equation's left side less its right side
    is_wrong: bool


def for_sympy(text: str) -> str:
    return text.replace("''", "_ddot").replace("'", "_dot").replace("^", "**")


def names_in(text: str) -> dict[str, Symbol]:
    return {name: Symbol(name) for name in re.findall(r"\b[A-Za-z]\w*\b(?!\()", text)}


def answers_to(paper: Paper, seen: set[tuple[str, str]]) -> Iterator[tuple[str, Answer]]:
    """By label. Left out: what is no formula, and any answer that somebody has given."""
    random = Random(paper.id)
    for part in (part for problem in paper.problems for part in problem.parts):
        if part.key.kind in ("function", "count", "choice"):
            continue
        is_wrong = random.random() < SHARE_WRONG
        for _ in range(TRIES):
            answer = answer_to(part.key, is_wrong, random)
            if (part.label, answer.text) not in seen:
                seen.add((part.label, answer.text))
                yield part.label, answer
                break


def answer_to(key: Key, is_wrong: bool, random: Random) -> Answer:
    is_system = key.kind == "system"
    pieces = re.split("(; )", key.text) if is_system else GLUE.split(key.text)
    names = {place - 1 for place, glue in enumerate(pieces) if glue.strip() in ("=", ":")}
    places = [p for p in range(0, len(pieces), 2) if pieces[p].strip("+- ") and p not in names]
    spoilt = random.choice([p for p in places if pieces[p] != "0"]) if is_wrong else None
    formulas = []
    for place in places:
        right = pieces[place]
        pieces[place] = (equation if is_system else formula)(right, place == spoilt, random)
        formulas.append((residual(pieces[place]), residual(right)))
    return Answer("".join(pieces), tuple(formulas), is_system, is_wrong)


def residual(text: str) -> str:
    left, _, right = for_sympy(text).partition(" = ")
    return f"{left} - ({right})" if right else left


@cache
def forms(text: str) -> tuple[Expr, ...]:
    """As the key has it, multiplied out, and over one denominator."""
    plain = parse_expr(text, names_in(text))
    return plain, expand(plain), factor_terms(together(plain))


def formula(text: str, is_wrong: bool, random: Random) -> str:
    if NUMBER.fullmatch(text):
        value = float(text) * (random.uniform(1.1, 2) if is_wrong else random.uniform(0.999, 1.001))
        return f"{value:.5g}"
    chosen = random.choice(forms(for_sympy(text)))
    return spelt(with_slip(chosen, random) if is_wrong else chosen, random)


def equation(text: str, is_wrong: bool, random: Random) -> str:
    """As a balance of forces, with the terms on either side, or solved for the acceleration."""
    inertia, forces = (for_sympy(side) for side in text.split(" = "))
    left, right = forms(inertia)[0], random.choice(forms(forces)[:2])
    right = with_slip(right, random) if is_wrong else right
    if random.random() < 0.25:
        acceleration = next(name for name in left.free_symbols if str(name).endswith("_ddot"))
        left, right = acceleration, right * acceleration / left
    elif random.random() < 0.7:
        moved = Add(*(term for term in Add.make_args(right) if random.random() < 0.6))
        left, right = left - moved, right - moved
    return f"{spelt(left, random)} = {spelt(right, random)}"


def with_slip(formula: Expr, random: Random) -> Expr:
    """One term gets the wrong sign, or is doubled."""
    terms = list(Add.make_args(formula))
    terms[random.randrange(len(terms))] *= random.choice((-1, -1, 2))
    return Add(*terms)


def spelt(formula: Expr, random: Random) -> str:
    """With its terms and factors in any order."""

    def shuffled(members: tuple[Expr, ...]) -> list[Expr]:
        return random.sample(members, len(members))

    def bracketed(member: Expr) -> str:
        return f"({spelt(member, random)})" if member.is_Add else spelt(member, random)

    if formula.is_Add:
        terms = (spelt(term, random) for term in shuffled(formula.args))
        return " + ".join(terms).replace("+ -", "- ")
    if not formula.is_Mul:
        return str(formula).replace("_ddot", "''").replace("_dot", "'").replace("**", "^")
    above, below = fraction(formula)
    if below != 1:
        under = spelt(below, random)
        return f"{bracketed(above)}/{under if below.is_Atom else f'({under})'}"
    number, factors = formula.as_coeff_mul()
    lead = {1: "", -1: "-"}.get(number, f"{number}*")
    return lead + "*".join(map(bracketed, shuffled(factors)))
