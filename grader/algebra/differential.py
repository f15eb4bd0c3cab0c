"""Linear differential equations, each solved for its highest derivative."""

from collections.abc import Collection, Sequence

from dashpot.grader.algebra.budget import ModelError, OverBudgetError, UndefinedError
from dashpot.grader.algebra.linear import UNIT, Algebra, Linear, NonlinearError, tree_of
from dashpot.grader.key import ModelText
from dashpot.notation.names import canonical_name
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Symbol


class IllPosedError(ModelError):
    """The equations do not determine what is asked of them."""


# What the algebra raises for a mistaken model that has no answer.
UNSOLVABLE = (ValueError, OverBudgetError, UndefinedError, NonlinearError, IllPosedError)


class LinearSystem:
    """Linear equations solved for their leaders: `rules` gives each one's highest derivative.

    The `hidden` signals are eliminated from the rules of the others.
    """

    def __init__(
        self,
        algebra: Algebra,
        equations: Sequence[Linear],
        inputs: Collection[str],
        hidden: Collection[str] = (),
    ) -> None:
        self.algebra, self.equations = algebra, list(equations)
        self.inputs, self.hidden = inputs, hidden
        self.rules: dict[str, tuple[Symbol, Linear]] = {}
        self.consistent = True  # false if the equations say something of the inputs alone
        self._highest: dict[str, int] = {}
        for signal in (signal for equation in equations for signal in equation):
            self._highest[signal.name] = max(signal.order, self._highest.get(signal.name, 0))
        waiting = list(equations)
        while waiting:
            waiting += self._learn(waiting.pop(0))

    @classmethod
    def of_model(cls, algebra: Algebra, model: ModelText) -> "LinearSystem":
        equations = algebra.equations("; ".join([*model.constraints, model.equations]))
        return cls(algebra, equations, [canonical_name(name) for name in model.inputs])

    def is_given(self, signal: Symbol) -> bool:
        return signal == UNIT or signal.name in self.inputs

    @property
    def states(self) -> list[Symbol]:
        """The derivatives below each leader: x and x' if the leader is x''."""
        leaders = [leader for leader, _ in self.rules.values() if leader.name not in self.hidden]
        return [Symbol(top.name, order) for top in leaders for order in range(top.order)]

    @property
    def visible(self) -> list[Linear]:
        """The equations that are left when the hidden signals are eliminated."""
        rules = [rule for name, rule in self.rules.items() if name not in self.hidden]
        return [self.algebra.minus({top: self.algebra.one}, value) for top, value in rules]

    @property
    def text(self) -> str:
        return "; ".join(f"{to_text(tree_of(equation))} = 0" for equation in self.visible)

    def reduce(self, form: Linear) -> Linear:
        """The form rewritten in the states and inputs alone."""
        while ruled := [signal for signal in form if self._is_ruled(signal)]:
            signal = max(ruled, key=self._rank)
            leader, value = self.rules[signal.name]
            value = self.algebra.rate(value, signal.order - leader.order)
            form = self.algebra.replaced(form, signal, value)
        return form

    def implies(self, equations: Sequence[Linear]) -> bool:
        return all(not self.reduce(each) or self._nearly_holds(each) for each in equations)

    def _nearly_holds(self, equation: Linear) -> bool:
        """Whether, in numbers, its terms in each state and input cancel within the tolerance."""
        algebra = self.algebra
        if not algebra.rtol:
            return False
        terms = [self.reduce({signal: value}) for signal, value in equation.items()]
        return all(
            algebra.size(rest) <= algebra.rtol * max(algebra.size(t[at]) for t in terms if at in t)
            for at, rest in self.reduce(equation).items()
        )

    def _is_ruled(self, signal: Symbol) -> bool:
        return signal.name in self.rules and signal.order >= self.rules[signal.name][0].order

    def _rank(self, signal: Symbol) -> tuple[bool, int, int, str]:
        # On a tie, a junction or a tied coordinate is eliminated before a mass's own.
        highest = self._highest.get(signal.name, 0)
        return signal.name in self.hidden, signal.order, -highest, signal.name

    def _learn(self, equation: Linear) -> list[Linear]:
        """Add the equation as a rule. Returns any rule that it displaces, to be added again."""
        rest = self.reduce(equation)
        unknown = [signal for signal in rest if not self.is_given(signal)]
        if not unknown:
            self.consistent = self.consistent and not rest
            return []
        leader = max(unknown, key=self._rank)
        old = self.rules.get(leader.name)
        self.rules[leader.name] = leader, self.algebra.solved(rest, leader)
        return [self.algebra.minus({old[0]: self.algebra.one}, old[1])] if old else []
