"""A symbolic answer with `numbers = true`: the student's values go in, and the variables stay."""

from contextlib import suppress
from dataclasses import replace

from dashpot.grader.key import Key, Names
from dashpot.notation.tree import Tree, rebuild, symbols_in
from dashpot.notation.values.folding import folded
from dashpot.notation.values.placeholders import exact_number
from dashpot.notation.values.round_off import sized_value
from dashpot.problems.sampling.values import Values

IN_NUMBERS = " Put your numbers in, in SI and without units."


def put_in(tree: Tree, values: Values, names: Names) -> Tree:
    """The formula, with each piece that has only values in it worked out as one number."""
    known = _of_symbols(values, names)

    def worked_out(piece: Tree) -> Tree:
        if (used := symbols_in(piece)) and all(str(each) in known for each in used):
            with suppress(ArithmeticError):  # it may be complex, or a matrix
                return exact_number(sized_value(piece, known).value)
        return rebuild(piece, worked_out)

    return folded(worked_out(tree))


def with_numbers(key: Key, values: Values) -> Key:
    """The key, made to take rounded coefficients, and the symbols that its numbers came from."""
    return replace(key, details={**key.details, "numbers": _of_symbols(values, key.names)})


def _of_symbols(values: Values, names: Names) -> dict[str, float]:
    return {name: values[name] for name in names.vocabulary.symbols if name in values}
