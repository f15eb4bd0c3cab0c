"""A symbolic answer with `numbers = true`: the student's values go in, and the variables stay."""

from dataclasses import replace

from dashpot.grader.key import Key, Names
from dashpot.notation.folding import folded
from dashpot.notation.placeholders import exact_number
from dashpot.notation.tree import Tree, substitute
from dashpot.problems.sampling.values import Values

IN_NUMBERS = " Put your numbers in, in SI and without units."


def put_in(tree: Tree, values: Values, names: Names) -> Tree:
    numbers = {name: exact_number(value) for name, value in _of_symbols(values, names).items()}
    return folded(substitute(tree, numbers))


def with_numbers(key: Key, values: Values) -> Key:
    """The key, made to take rounded coefficients, and the symbols that its numbers came from."""
    return replace(key, details={**key.details, "numbers": _of_symbols(values, key.names)})


def _of_symbols(values: Values, names: Names) -> dict[str, float]:
    return {name: values[name] for name in names.vocabulary.symbols if name in values}
