"""Normal forms of functions. Every rule here holds for principal values, whatever the signs."""

from fractions import Fraction

from flint import fmpz

from dashpot.grader.algebra.budget import LARGEST_EXPONENT, UndefinedError
from dashpot.grader.algebra.ratio import Ratio
from dashpot.grader.algebra.ring import Atom, Polynomial, Ring, ValueRange, term_tree
from dashpot.grader.algebra.signs import is_real, sign_of
from dashpot.notation.tree import Call, Constant, Power, Symbol, number
from dashpot.notation.values.evaluation import RECIPROCALS

PI, IMAGINARY = Constant("pi"), Constant("i")
_LARGEST_MULTIPLE = 8  # of an angle, that is still expanded
_LARGEST_FACTORED = 10**12


def call(function: str, argument: Ratio) -> Ratio:
    ring, argument = argument.ring, argument.cancelled()
    below = "" if argument.denominator is ring.one else str(argument.denominator)
    name = function, str(argument.numerator), below
    return Ratio(ring, *ring.remember(name, lambda: _call(function, argument).pair))


def _call(function: str, argument: Ratio) -> Ratio:
    ring = argument.ring
    if function in ("sin", "cos", "tan", "cot"):
        name = "angle", str(argument.numerator), str(argument.denominator)
        pairs = ring.remember(name, lambda: [wave.pair for wave in _sine_and_cosine(argument)])
        sine, cosine = (Ratio(ring, *pair) for pair in pairs)
        if function in ("sin", "cos"):
            return sine if function == "sin" else cosine
        return sine / cosine if function == "tan" else cosine / sine
    if function in RECIPROCALS:
        return Ratio.of(ring, 1) / call(RECIPROCALS[function], argument)
    if function in ("sinh", "cosh", "tanh"):
        up, down = _exponential(argument), _exponential(-argument)
        if function == "tanh":
            return (up - down) / (up + down)
        return (up - down if function == "sinh" else up + down) / Ratio.of(ring, 2)
    if function == "exp":
        return _exponential(argument)
    if function == "sqrt":
        return _root(argument)
    if function == "abs":
        return _size(ring, argument.numerator) / _size(ring, argument.denominator)
    if function == "sign":
        return _signum(ring, argument.numerator) / _signum(ring, argument.denominator)
    if function == "heaviside":
        return (Ratio.of(ring, 1) + call("sign", argument)) / Ratio.of(ring, 2)
    if function in ("ln", "log10") and argument.is_zero:
        raise UndefinedError("it takes the logarithm of zero")
    if function == "ln":
        above, below = (_logarithm(ring, part) for part in argument.pair)
        if above is not None and below is not None:
            return Ratio(ring, above - below)
    return Ratio(ring, ring.atom(Call(function, argument.tree()), ValueRange.ANY))


def angle_of(up: Ratio, across: Ratio) -> Ratio:
    """atan2: the arctangent, and half a turn more or less where `across` is negative."""
    ring = up.ring
    one, side = Ratio.of(ring, 1), call("sign", up)
    quarter = Ratio(ring, ring.atom(PI, ValueRange.POSITIVE, independent=True) / 2)
    if across.is_zero:
        return quarter * side
    turn = quarter * (one - call("sign", across))
    return turn if up.is_zero else call("atan", up / across) + side * turn


def _signum(ring: Ring, polynomial: Polynomial) -> Ratio:
    """The sign as a product of its factors' signs. Its value at a zero counts for nothing."""
    if polynomial.is_zero():
        return Ratio(ring, polynomial)
    if not is_real(ring, polynomial):
        return Ratio(ring, ring.atom(Call("sign", ring.tree(polynomial)), ValueRange.ANY))
    if known := sign_of(ring, polynomial):
        return Ratio.of(ring, known)
    content, factors = ring.factors(polynomial)
    sign = Ratio.of(ring, 1 if content > 0 else -1)
    for factor, times in factors:
        if times % 2 and (known := sign_of(ring, factor)):
            sign = sign * Ratio.of(ring, known)
        elif times % 2:
            atom = ring.atom(Call("sign", ring.tree(factor)), ValueRange.WAVE, square=ring.one)
            sign = sign * Ratio(ring, atom)
    return sign


def conjugate(ring: Ring, polynomial: Polynomial) -> Polynomial | None:
    """The complex conjugate, if the imaginary unit is the only atom in it that is not real."""
    unreal = [atom for atom in ring.atoms_of(polynomial) if atom.values is ValueRange.ANY]
    if [atom.tree for atom in unreal] != [IMAGINARY]:
        return None
    return 2 * polynomial.subs({unreal[0].variable: 0}) - polynomial


def _logarithm(ring: Ring, polynomial: Polynomial) -> Polynomial | None:
    """The logarithm of a product of positive atoms, as a sum. None for anything else."""
    (coefficient, powers), *others = ring.terms(polynomial)
    if (
        others
        or coefficient < 0
        or any(atom.values is not ValueRange.POSITIVE for atom, _ in powers)
    ):
        return None
    factors = [(atom.tree, times) for atom, times in powers]
    factors += [(number(coefficient), 1)] if coefficient != 1 else []
    logarithms = (times * ring.atom(Call("ln", tree), ValueRange.REAL) for tree, times in factors)
    return sum(logarithms, ring.zero)


def power(base: Ratio, exponent: Ratio) -> Ratio:
    ring, value = base.ring, exponent.rational
    if value is not None and abs(value) > LARGEST_EXPONENT:
        raise UndefinedError(f"it has an exponent above {LARGEST_EXPONENT}")
    if value is not None and value.denominator == 1:
        return base**value.numerator
    if value is not None and value.denominator == 2:
        return call("sqrt", base) ** value.numerator
    positive = _is_real(exponent) and _sign(base) > 0
    tree = Power(base.tree(), exponent.tree())
    return Ratio(ring, ring.atom(tree, ValueRange.POSITIVE if positive else ValueRange.ANY))


def _sign(ratio: Ratio) -> int:
    return sign_of(ratio.ring, ratio.numerator) * sign_of(ratio.ring, ratio.denominator)


def _is_real(ratio: Ratio) -> bool:
    return is_real(ratio.ring, ratio.numerator) and is_real(ratio.ring, ratio.denominator)


def _summands(argument: Ratio) -> list[tuple[Fraction, Ratio, list[tuple[Atom, int]]]]:
    """Each term as a coefficient, the rest of it, and the atoms of a term with no denominator."""
    ring, summands = argument.ring, []
    ring.budget.require(len(argument.numerator) <= _LARGEST_MULTIPLE)
    for coefficient, powers in ring.terms(argument.numerator):
        monomial = ring.one
        for atom, exponent in powers:
            monomial = monomial * ring.variables[atom.variable] ** exponent
        rest = Ratio(ring, monomial, argument.denominator).cancelled()
        summands.append((coefficient, rest, powers if argument.denominator is ring.one else []))
    return summands


def _sine_and_cosine(angle: Ratio) -> tuple[Ratio, Ratio]:
    """The sine and cosine, expanded by the formulas for a sum of angles."""
    ring = angle.ring
    zero, one = Ratio.of(ring, 0), Ratio.of(ring, 1)
    sine, cosine = zero, one
    for coefficient, rest, powers in _summands(angle):
        if [(atom.tree, n) for atom, n in powers] == [(PI, 1)] and coefficient.denominator <= 2:
            step, times = (one, zero), abs(int(2 * coefficient)) % 4
        elif coefficient.denominator == 1 and abs(coefficient) <= _LARGEST_MULTIPLE:
            plain = bool(powers) and all(isinstance(atom.tree, Symbol) for atom, _ in powers)
            step, times = _wave(rest, plain), abs(coefficient.numerator)
        else:
            step, times = _wave(rest * Ratio.of(ring, abs(coefficient)), False), 1
        up, across = (step[0] if coefficient > 0 else -step[0]), step[1]
        for _ in range(times):
            if sine is zero and cosine is one:
                sine, cosine = up, across
            else:
                sine, cosine = sine * across + cosine * up, cosine * across - sine * up
    return sine, cosine


def _wave(angle: Ratio, independent: bool) -> tuple[Ratio, Ratio]:
    ring, tree = angle.ring, angle.tree()
    values = ValueRange.WAVE if independent or _is_real(angle) else ValueRange.ANY
    sine = ring.atom(Call("sin", tree), values, independent)
    cosine = ring.atom(Call("cos", tree), values, independent, 1 - sine**2)
    return Ratio(ring, sine), Ratio(ring, cosine)


def _exponential(exponent: Ratio) -> Ratio:
    ring = exponent.ring
    product = Ratio.of(ring, 1)
    for coefficient, rest, _ in _summands(exponent):
        times = coefficient.numerator
        if coefficient.denominator > 1 or abs(times) > _LARGEST_MULTIPLE:
            rest, times = rest * Ratio.of(ring, abs(coefficient)), 1 if times > 0 else -1
        values = ValueRange.POSITIVE if _is_real(rest) else ValueRange.ANY
        product = product * Ratio(ring, ring.atom(Call("exp", rest.tree()), values)) ** times
    return product


def _size(ring: Ring, polynomial: Polynomial) -> Ratio:
    if sign := sign_of(ring, polynomial, strictly=False):
        return Ratio(ring, sign * polynomial)
    if (mirrored := conjugate(ring, polynomial)) is not None:
        return _polynomial_root(ring, ring.multiply(polynomial, mirrored))
    content, factors = ring.factors(polynomial)
    size = Ratio(ring, ring.one * abs(content))
    for factor, times in factors:
        if sign := sign_of(ring, factor, strictly=False):
            atom = sign * factor
        else:
            square = ring.multiply(factor, factor) if is_real(ring, factor) else None
            atom = ring.atom(Call("abs", ring.tree(factor)), ValueRange.NOT_NEGATIVE, square=square)
        size = size * Ratio(ring, atom) ** times
    return size


def _root(radicand: Ratio) -> Ratio:
    ring = radicand.ring
    if radicand.is_zero:
        return radicand
    sign = sign_of(ring, radicand.denominator, strictly=False)
    if not sign:
        return Ratio(ring, ring.atom(Call("sqrt", radicand.tree()), ValueRange.ANY))
    above, below = sign * radicand.numerator, sign * radicand.denominator
    return _polynomial_root(ring, above) / _polynomial_root(ring, below)


def _polynomial_root(ring: Ring, polynomial: Polynomial) -> Ratio:
    pair = ring.remember(("root", str(polynomial)), lambda: _new_root(ring, polynomial).pair)
    return Ratio(ring, *pair)


def _new_root(ring: Ring, polynomial: Polynomial) -> Ratio:
    if len(polynomial) == 1:
        coefficient, powers = ring.terms(polynomial)[0]
        if coefficient > 0 and all(atom.values is ValueRange.POSITIVE for atom, _ in powers):
            return _positive_root(ring, coefficient, powers)
    content, factors = ring.factors(polynomial)
    root = _rational_root(ring, abs(Fraction(int(content.p), int(content.q))))
    unsigned = ring.one if content > 0 else -ring.one
    for factor, times in factors:
        if not is_real(ring, factor):
            unsigned = ring.multiply(unsigned, ring.power(factor, times))
            continue
        if times > 1:
            root = root * _size(ring, factor) ** (times // 2)
        if times % 2 and (sign := sign_of(ring, factor, strictly=False)):
            values = ValueRange.POSITIVE if sign_of(ring, factor) else ValueRange.NOT_NEGATIVE
            root, unsigned = root * _root_atom(ring, sign * factor, values), sign * unsigned
        elif times % 2:
            unsigned = ring.multiply(unsigned, factor)
    return root if unsigned.is_one() else root * _root_atom(ring, unsigned, ValueRange.ANY)


def _positive_root(ring: Ring, coefficient: Fraction, powers: list[tuple[Atom, int]]) -> Ratio:
    root = _rational_root(ring, coefficient).numerator
    for atom, times in powers:
        variable = ring.variables[atom.variable]
        root = root * variable ** (times // 2)
        if times % 2:
            tree, independent = Call("sqrt", atom.tree), isinstance(atom.tree, Symbol)
            root = root * ring.atom(tree, ValueRange.POSITIVE, independent, variable)
    return Ratio(ring, ring.reduced(root))


def _root_atom(ring: Ring, radicand: Polynomial, values: ValueRange) -> Ratio:
    tree = ring.tree(radicand)
    independent = isinstance(tree, Symbol) and values is ValueRange.POSITIVE
    return Ratio(ring, ring.atom(Call("sqrt", tree), values, independent, radicand))


def _rational_root(ring: Ring, value: Fraction) -> Ratio:
    if value == 1:
        return Ratio(ring, ring.one)
    whole = value.numerator * value.denominator
    primes = fmpz(whole).factor() if whole <= _LARGEST_FACTORED else [(whole, 1)]
    root = Ratio.of(ring, Fraction(1, value.denominator))
    for prime, times in primes:
        root = root * Ratio.of(ring, int(prime) ** (times // 2))
        if times % 2:
            tree = Call("sqrt", term_tree(Fraction(int(prime)), []))
            atom = ring.atom(
                tree, ValueRange.POSITIVE, whole <= _LARGEST_FACTORED, ring.one * prime
            )
            root = root * Ratio(ring, atom)
    return root
