"""The steady motion of a model under constant inputs. What nothing holds has a steady speed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from sympy import Add, Expr, S, Symbol

from dashpot.dynamics.algebra import Form, NotLinearError, combined, restricted, solve
from dashpot.dynamics.equations import equations, is_linear, skeleton
from dashpot.dynamics.model import ARGUMENT, DRY, LINEAR, Balance, Model, Term, kept_on_model, total
from dashpot.dynamics.numeric.roots import Root, Terms, is_root, roots, starts
from dashpot.dynamics.steady.closed_form import closed_form
from dashpot.dynamics.steady.formulas import NO_VALUE, Function, compiled, power, shapes
from dashpot.dynamics.symbols import base_name, rate
from dashpot.errors import InputError

Values = Mapping[str, float]
TIED = 1e-6  # of two roots that are equally near
MOST_GUESSES = 12  # where there is only one root


@dataclass(frozen=True)
class Point:
    """An operating point in one student's numbers."""

    values: Values  # the data, with every input, coordinate and rate
    chosen_by: str  # if there are several, the unknown by whose nearness this one is chosen
    is_closed: bool  # the closed form gives it


class SteadyMotion:
    """The equations of a model's steady motion, and their solution in symbols or in numbers."""

    def __init__(self, model: Model) -> None:
        self.model, self.equations = model, equations(model)
        names, field = self.equations.coordinates, model.field
        tied, _ = solve(chain(*map(self._held, self.equations.balances)), names[::-1])
        free = [name for name in names if name not in tied]
        resisted = {each for term in self.terms for each in term.expr.free_symbols}
        speeds = {name: {f"{name}'": field.one} for name in free}
        speeds |= {name: {f"{n}'": at for n, at in tied[name].items()} for name in tied}
        self.drifting = tuple(name for name in names if speeds[name])
        if self.drifting and not any(rate(name) in resisted for name in self.drifting):
            raise model.fault("drifting", "ask", ", ".join(self.drifting))
        # Where the whole drifts, the first coordinate serves as the origin of the others.
        self.unknowns = tuple(name + "'" * (name in free) for name in names)
        rates = (
            rate(n, order + 1) for n in (*names, *model.inputs) for order in range(model.order)
        )
        self.at: dict[Symbol, Expr] = dict.fromkeys([*rates, *map(Symbol, free)], S.Zero)
        self.at |= {rate(name): field.sum(speeds[name]) for name in names}
        others = (name for name in self.equations.known if base_name(name) in model.coordinates)
        self.at |= {Symbol(n): self.steady(field.sum(self.equations.known[n])) for n in others}
        self.sums = [self._sum(each) for each in self.equations.balances]
        self._check()
        self._solved = lru_cache(maxsize=8)(self._solve)

    @cached_property
    def terms(self) -> list[Term]:
        return [term for each in self.equations.balances for term in each.terms]

    def steady(self, formula: Expr) -> Expr:
        """A formula in the variables, in the unknowns of the steady motion."""
        return formula.xreplace(self.at)

    @cached_property
    def named(self) -> dict[str, Expr]:
        """What describes the motion: each coordinate, or its speed if it drifts."""
        names = (name + "'" * (name in self.drifting) for name in self.equations.coordinates)
        return {name: self.steady(Symbol(name)) for name in names}

    @cached_property
    def closed(self) -> dict[Symbol, Expr] | None:
        """The unknowns in symbols, if that is simple. It takes each flow to go its natural way."""
        return closed_form(self.equations.balances, self.unknowns, self.at, self.model.field)

    def point(self, values: Values) -> Point:
        """Where it settles. An input with no value is zero. Raises InputError."""
        given = {name: values.get(name, 0.0) for name in self.model.inputs}
        given |= {name: values[name] for name in self.model.constants if name in values}
        targets = (near_name(name) for name in self.unknowns)
        given |= {name: values[name] for name in targets if name in values}
        found = self._solved(tuple(given.items()))
        return Point({**values, **found.values}, found.chosen_by, found.is_closed)

    def terms_at(self, given: Values) -> Terms:
        """The terms of each equation in these numbers, as a function of the unknowns."""

        def terms(root: Sequence[float]) -> list[list[float]]:
            values = {**given, **dict(zip(self.unknowns, root, strict=True))}
            return [[term(values) for term in each] for each in self._functions]

        return terms

    def _held(self, balance: Balance) -> Iterator[Form]:
        """The sums of coordinates on which a balance depends, and which therefore cannot drift."""
        field, names, linear = self.model.field, self.equations.coordinates, []
        laws = [term for term in balance.terms if term.size.law != LINEAR and term.size.argument]
        yield from (restricted(field.form(total(term.size.argument)), names) for term in laws)
        plain = (term.expr for term in balance.terms if term not in laws)
        for formula in (-balance.left, *plain):
            try:
                linear.append((field.one, field.form(formula)))
            except NotLinearError:
                yield from ({n: field.one} for n in names if Symbol(n) in formula.free_symbols)
        yield restricted(combined(linear), names)

    def _sum(self, balance: Balance) -> list[Expr]:
        terms = map(self.steady, (-balance.left, *(term.expr for term in balance.terms)))
        return [each for term in terms for each in Add.make_args(term) if each != 0]

    def _check(self) -> None:
        for term in self.terms:
            if term.size.law == DRY and self.steady(total(term.size.argument)) == 0:
                raise self.model.fault("sticking", "ask", term.element)
        used = {each.name for term in chain(*self.sums) for each in term.free_symbols}
        if "t" in used:
            cause = "the equations depend on t, so they have no operating point"
            raise InputError("ask", cause, "Make what varies in time an input.")
        if loose := [base_name(name) for name in self.unknowns if name not in used]:
            raise self.model.fault("drifting", "ask", ", ".join(loose))

    @cached_property
    def _functions(self) -> list[list[Function]]:
        return [list(map(compiled, each)) for each in self.sums]

    @cached_property
    def _closed(self) -> list[Function]:
        return (
            [compiled(self.closed[Symbol(name)]) for name in self.unknowns] if self.closed else []
        )

    @cached_property
    def _others(self) -> dict[str, Function]:
        return {symbol.name: compiled(formula) for symbol, formula in self.at.items()}

    @cached_property
    def _limits(self) -> dict[str, Function]:
        known = {**self.equations.multipliers, **self.equations.eliminated}
        formulas = {Symbol(name): formula for name, formula in known.items()}
        return {why: compiled(at.xreplace(formulas)) for why, at in self.model.limits.items()}

    @cached_property
    def _gains(self) -> list[Function] | None:
        """The factors in the laws. If none is negative, all laws rise and there is one root."""
        found = []
        for term in self.terms:
            if term.size.law == LINEAR or not term.size.argument:
                if not self._is_linear(term.expr):
                    return None
                continue
            for factor, shape in shapes(term.size.coefficient * term.size.law):
                real = shape.xreplace({ARGUMENT: S.NegativeOne}).is_real
                if shape != DRY and not (power(shape) and (power(shape, -1) or not real)):
                    return None
                found.append(compiled(factor))
        # An author's own equations need not be passive.
        return found if all(each.unit for each in self.model.balances) else None

    def _is_linear(self, formula: Expr) -> bool:
        with suppress(NotLinearError):
            return self.model.field.form(formula) is not None
        return False

    def _solve(self, data: tuple[tuple[str, float], ...]) -> Point:
        given = dict(data)

        def at(root: Sequence[float]) -> dict[str, float]:
            return given | dict(zip(self.unknowns, root, strict=True))

        terms, closed = self.terms_at(given), list[Root]()
        with suppress(*NO_VALUE):
            formula = tuple(each(given) for each in self._closed)
            closed = [formula] if formula and is_root(terms, formula, 1e-7) else []
        if self._gains is not None and all(gain(given) >= 0 for gain in self._gains):
            likely = islice(self._guesses(given), MOST_GUESSES)
            found = closed or list(islice(roots(terms, likely), 1))
        else:
            found = list(roots(terms, chain(closed, self._guesses(given)))) or closed
        if not found:
            raise self._unsteady()
        points = [at(root) | {n: f(at(root)) for n, f in self._others.items()} for root in found]
        broken = [self._broken(each) for each in points]
        if all(broken):
            raise self.model.fault("limit", "ask", broken[0])
        allowed = [each for each, fault in zip(points, broken, strict=True) if not fault]
        values, chosen_by = _nearest(allowed, self.unknowns)
        pairs = zip(self.unknowns, closed[0], strict=True) if closed else ()
        same = all(abs(values[name] - value) <= TIED * abs(value) for name, value in pairs)
        return Point(values, chosen_by, bool(closed) and same)

    def _guesses(self, given: Values) -> Iterator[Root]:
        """Zero; then the root for linear laws, where each flow goes its natural way; then more."""
        zero, *others = starts(len(self.unknowns))
        yield zero
        if any(targets := tuple(given.get(near_name(name), 0.0) for name in self.unknowns)):
            yield targets
        if (straight := skeleton(self.model)) is not self.model and is_linear(straight):
            with suppress(InputError):
                yield from roots(steady_motion(straight).terms_at(given), [zero])
        yield from others

    def _broken(self, values: Values) -> str:
        """The first limit that is passed at this point, if any."""
        slack = 1e-9 * max(abs(values[name]) for name in self.unknowns)
        return next((why for why, limit in self._limits.items() if limit(values) < -slack), "")

    def _unsteady(self) -> InputError:
        if dry := [each.element for each in self.terms if each.size.law == DRY]:
            return self.model.fault("not sliding", "ask", dry[0])
        return self.model.fault("unsteady", "ask", ", ".join(self.named))


def near_name(unknown: str) -> str:
    """The name of the value by which an author picks one of several operating points."""
    return f"{unknown}_near"


def _nearest(points: list[dict[str, float]], names: Sequence[str]) -> tuple[Values, str]:
    """The point nearest the author's value, or zero, in the first name that tells them apart."""
    chosen_by = ""
    for name in sorted(names, key=lambda each: near_name(each) not in points[0]):
        target = points[0].get(near_name(name), 0.0)
        gaps = [(each[name] - target, each) for each in points]
        least = min(abs(gap) for gap, _ in gaps)
        gaps = [(gap, each) for gap, each in gaps if abs(gap) <= least * (1 + TIED) + 1e-12]
        near = [each for gap, each in gaps if gap > -1e-12] or [each for _, each in gaps]
        if len(near) < len(points):
            points, chosen_by = near, chosen_by or name
    return points[0], chosen_by


@kept_on_model
def steady_motion(model: Model) -> SteadyMotion:
    return SteadyMotion(model)
