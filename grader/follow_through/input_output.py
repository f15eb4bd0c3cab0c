"""The rules that give an input-output equation: from a model, or from a transfer function."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from dashpot.grader.algebra.budget import Budget
from dashpot.grader.algebra.differential import IllPosedError, LinearSystem
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Polynomial, term_tree
from dashpot.grader.details import FormulaDetails, renamed
from dashpot.grader.follow_through.follows import Follows
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, sources_of
from dashpot.grader.graded_part import GradedPart, reading_of
from dashpot.grader.key import Key, ModelText, with_text
from dashpot.grader.kinds.table import kind_of
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tables.spellings import LIMITS
from dashpot.notation.tree import ZERO, Product, Symbol, Tree, add, substitute, symbol

_RATE = Symbol("?rate")  # the operator d/dt
_PRIMES = ["'" * order for order in range(LIMITS["primes"] + 1)]


def from_model(
    sources: Sequence[str], model: ModelText, causes: Sequence[str], effect: str, name: str
) -> Follows:
    """The equation between the inputs `causes` and the linear formula `effect`, called `name`."""
    rule = {"rule": "input-output", "sources": list(sources), "model": asdict(model)}
    return rule | {"causes": list(causes), "effect": effect, "name": name}


def from_transfer(sources: Sequence[str], transfer: str, cause: str, name: str) -> Follows:
    """The same from earlier parts whose right answer is the transfer function `transfer`."""
    rule = {"rule": "cross-multiplied", "sources": list(sources), "transfer": transfer}
    return rule | {"causes": [cause], "name": name}


def from_one_output(
    source: str, model: ModelText, causes: Sequence[str], output: str, name: str
) -> Follows:
    """What turns another rule to a transfer function or an input-output equation.

    `model` is the true equation, in which the source's `output` is called `name`.
    """
    rule = {"sources": [source], "model": asdict(model), "causes": list(causes)}
    return rule | {"output": output, "name": name}


def one_equation(key: Key, source: GradedPart) -> str:
    """The student's answer to such a source, as an equation like the rule's own."""
    reading = reading_of(source.answer, source.key)
    if not kind_of(source.key).is_equations:
        return cross_multiplied(key, reading.value.last)
    # The answer may use another name of the output or of an input.
    same = (each.split(" = ") for each in FormulaDetails.of(source.key).relations)
    text = renamed(
        reading.text, {n + at: f"({x}{at})" for n, x in same for at in _PRIMES if x != "0"}
    )
    output, name = key.follows["output"], key.follows["name"]
    return renamed(text, {output + at: name + at for at in _PRIMES})


def eliminated_equation(model: LinearSystem, key: Key) -> str:
    algebra, causes = model.algebra, key.follows["causes"]
    rate = algebra.form(_RATE)

    def operators(form: Linear) -> Linear:
        kept = [s for s in form if s == UNIT or s.name in causes or not model.is_given(s)]
        terms = [(form[s] * rate**s.order, {Symbol(s.name): algebra.one}) for s in kept]
        return algebra.combine(*terms)

    # With no input, a disturbance in each equation brings out the free motions.
    more = [f"?{place}" for place in range(len(model.equations))]
    pairs = zip(model.equations, more, strict=True)
    rows = [operators(row) | {Symbol(name): algebra.one} for row, name in pairs]
    solved = LinearSystem(algebra, rows, [*model.inputs, *more])
    effect = solved.reduce(operators(algebra.linear(algebra.tree_of(key.follows["effect"]))))
    if not effect or not all(map(solved.is_given, effect)):
        raise IllPosedError
    return _equation(effect, algebra, key)


def cross_multiplied(key: Key, transfer: Tree | None = None) -> str:
    """The equation of a transfer function in `s`; by default, of the true one."""
    algebra = Algebra(key.names, Budget())
    transfer = substitute(transfer or algebra.tree_of(key.follows["transfer"]), {"s": _RATE})
    gain = algebra.form(transfer)
    if algebra.signals_in(gain) or _RATE not in gain.symbols:
        raise IllPosedError
    return _equation({Symbol(key.follows["causes"][0]): gain}, algebra, key)


def cross_multiplied_keys(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    """The key for the student's own transfer function, if that has the true one's order."""
    for source in sources_of(key, earlier):
        if source.is_wrong:
            own = cross_multiplied(key, reading_of(source.answer, source.key).value.last)
            leader = key.details["leaders"][0]
            if source.is_explained or (leader in own and f"{leader}'" not in own):
                yield OwnKey(with_text(key, own), "transfer function")


def _equation(effect: Linear, algebra: Algebra, key: Key) -> str:
    ring, rate = algebra.space.ring, algebra.form(_RATE)
    gains = {cause: gain for cause, gain in effect.items() if cause.name in key.follows["causes"]}
    below = ring.one
    for gain in (gains or effect).values():
        below = ring.multiply(below, gain.denominator / below.gcd(gain.denominator))
    left = Ratio(ring, below)
    steady = (left * effect.get(UNIT, algebra.zero)).cancelled()
    while algebra.form(_at_zero(ring.tree(steady.denominator))).is_zero:
        left, steady = left * rate, (steady * rate).cancelled()

    def applied(operator: Polynomial, signal: Symbol) -> Iterator[Tree]:
        for number, powers in ring.terms(operator):
            order = sum(power for atom, power in powers if atom.tree == _RATE)
            factor = term_tree(number, [pair for pair in powers if pair[0].tree != _RATE])
            yield Product((factor, Symbol(signal.name, signal.order + order)))

    right = [algebra.form(_at_zero(steady.tree())).tree()]
    for cause, gain in gains.items():
        right += applied(ring.multiply(gain.numerator, left.numerator / gain.denominator), cause)
    terms = list(applied(left.numerator, symbol(key.follows["name"])))
    return f"{to_text(add(terms))} = {to_text(add(right))}"


def _at_zero(tree: Tree) -> Tree:
    return substitute(tree, {_RATE: ZERO})
