"""What a domain hands to the asks: a model, and how to speak of it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sympy import Expr

from dashpot.documents.tree import Block, Equations, Paragraph
from dashpot.dynamics import mistakes as editing
from dashpot.dynamics.equations import equations, is_linear
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Model, Store
from dashpot.dynamics.series_parallel import Connection, connections
from dashpot.errors import InputError
from dashpot.grader.key import Names
from dashpot.problems.asks.framework.vocabulary import Vocabulary
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.equations import Writer, named_lines
from dashpot.problems.writing.words import briefly, listed, listed_names, maths

Step = tuple[str, str, Sequence[Block]]  # of a worked key: its title, its prose, what it displays


class WrongRest(NamedTuple):
    """A typical mistake in a steady state, with the wrong formulas that it gives."""

    id: str
    say: str
    hint: str
    wrong: Mapping[str, Expr]  # by coordinate; the others are right


class Subject:
    """A system with the words, figure and mistakes that asks need. Each domain extends it.

    Where a method takes `asked`, that is the kinds of the parts concerned.
    """

    words = Vocabulary()
    small = False  # the whole problem is about small departures from the operating point
    redraws_for_own_questions = True  # where a mistake in one of them would pass for its key
    in_numbers = False  # every answer is in the student's numbers, not in symbols
    # Its default inputs, starts and axes are of about a second and 0.1 m, whatever its values.
    has_fixed_scale = False
    watched: tuple[str, ...] = ()  # the outputs of the asks by default, if it names them
    printed: tuple[str, ...] = ()  # constants that the statement has as numbers: see `with_values`
    typical: Values | None = None  # numbers at which to try an ask when the file is loaded

    def __init__(self, system: Any) -> None:
        self.system = system
        self.model: Model = getattr(system, "model", system)

    @cached_property
    def write(self) -> Writer:
        return Writer(self.model)

    @property
    def is_linear(self) -> bool:
        return is_linear(self.model)

    @property
    def has_own_time_unit(self) -> bool:
        """Whether its times are shown in the unit that suits them, and not always in seconds."""
        return not self.has_fixed_scale and any(x.unit for x in self.model.variables.values())

    def operating_point(self) -> Mapping[str, Expr] | None:
        """Where to linearise the model, if not at its steady motion. The rest is zero there."""
        return None

    def with_values(self, values: Values) -> "Subject":
        """The subject with these values for its `printed` constants. Raises InputError."""
        return self

    def degenerate(self) -> Iterable[str]:
        """The reasons, if any, why those values make too easy a model."""
        return ()

    def near_operating_point(self) -> str:
        at = listed(f"${each}$" for each in self.write.equalities(self.operating_point() or {}))
        return f"small departures from {at or 'zero'}"

    def stands_for(self, kind: str) -> str:
        """The ask that an author means by this name."""
        return kind

    def name(self, element: str) -> str:
        """An element's name as it stands within a sentence, in LaTeX."""
        return briefly(element)

    def plain_name(self, element: str) -> str:
        """An element's name in plain text, for the grader's messages."""
        return element

    def store_name(self, store: Store) -> str:
        return f"{store.kind} {maths(store.coefficient)}"

    def meanings(self) -> Mapping[str, str]:
        """The words beside each value in the table of data."""
        quantities = {**self.model.constants, **self.model.variables}
        return {name: each.noun for name, each in quantities.items()}

    def connections(self) -> Iterable[Connection]:
        """The elements between their nodes, from which an equivalent one is found."""
        return connections(self.model)

    def ranges(self) -> Mapping[str, tuple[str, None]]:
        """The lower bound of each variable that has one, where a law holds only above it."""
        return {}

    def needed_values(self) -> Iterable[str]:
        return self.model.constants

    def names(self, given: Mapping[str, bool], asked: Collection[str]) -> Names:
        """The names that an answer may use. `given` says of each value whether it is positive."""
        constants, variables = self.model.constants, self.model.variables
        symbols = dict.fromkeys([*constants, *(name for name in given if name not in variables)])
        positive = (n for n, each in constants.items() if not each.any_sign or given.get(n))
        return Names(tuple(symbols), tuple(variables), tuple(positive))

    def description(self) -> Blocks:
        """The statement, which an author's own text replaces."""
        variables = listed_names(self.model.coordinates)
        return (Paragraph(f"A system has the {self.words.coordinate}s {variables}."),)

    def conventions(self, asked: Collection[str]) -> Blocks:
        """The signs and the zeros that fix the answers."""
        return ()

    def figure(self, asked: Collection[str]) -> Blocks:
        return ()

    def approach(self, values: Values) -> str:
        """The commentary's opening remark on the model as a whole."""
        return ""

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        """The steps that reach the equations, after the parts already asked."""
        derived, lines = equations(self.model), self.write.equation_lines
        prose = "Write the balance of each element."
        if self.model.constraints:
            yield "Balances", prose, [Equations(lines(self.model.balances))]
            formulas = self.write.trees({**derived.eliminated, **derived.multipliers})
            yield "Constraints", "The constraints give", [Equations(named_lines(formulas))]
            prose = "Put these into the other balances."
        yield "Equations", prose, [Equations(lines(derived.balances), boxed)]

    def transfer_steps(self, cause: str, effect: Expr) -> Iterable[Step]:
        """The domain's own route to a transfer function, such as impedances. None by default."""
        return ()

    def transfer_mistakes(self, cause: str, effect: Expr) -> Iterable[tuple[str, Expr, str, str]]:
        """The mistakes of that route: the id, the wrong ratio in s, the explanation and a hint."""
        return ()

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        """The typical mistakes: by default, each element left out or with the wrong sign."""
        terms = (term for each in equations(self.model).balances for term in each.terms)
        found = [
            WrongModel(
                f"{kind}:{element}",
                f"The term of {self.plain_name(element)} {fault}.",
                "Go through the elements one by one.",
                editing.edited(self.model, editing.of_element(element), edit),
            )
            for element in dict.fromkeys(term.element for term in terms)
            for kind, edit, fault in (
                ("missing", editing.dropped, "is missing"),
                ("sign", editing.flipped, "has the wrong sign"),
            )
        ]
        found[:0] = editing.of_laws(self.model, self.plain_name)
        return tuple(editing.distinguishable(self.model, found))

    def rest_mistakes(self, rest: Mapping[str, Expr], off: Collection[str]) -> Iterable[WrongRest]:
        """Typical wrong steady states, where the inputs that are `off` are zero."""
        signs = {name: -each for name, each in rest.items()}
        hint = f"Check which way each {self.words.coordinate} is positive."
        return [WrongRest("rest-sign", "The steady state has the wrong sign.", hint, signs)]

    @property
    def removable(self) -> Collection[str]:
        """The symbols whose elements a section takes away by setting them to zero."""
        return ()

    def changed(self, hold: Sequence[str], drive: Sequence[str], zero: Sequence[str]) -> "Subject":
        """The subject as a section changes it, with elements held, driven or taken away."""
        raise InputError("hold" if hold else "drive", "this system cannot be changed", "Remove it.")

    def described(self, sections: Collection["Subject"]) -> "Subject":
        """The subject that the statement and the figure show, given those of the sections."""
        return next(iter(sections)) if len(sections) == 1 else self

    def differences(self, described: Any) -> Iterable[str]:
        """Clauses on what is held or driven here, and not in the subject that is described."""
        return ()
