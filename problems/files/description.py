"""What an author writes. The tables of a problem file and the Python constructors are these."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema

from dashpot.problems.files.figure_item import FigureItem
from dashpot.problems.files.toml_file import Strict


def _as_text(value: object) -> object:
    return repr(value) if type(value) in (int, float) else value


def _as_list(value: object) -> object:
    return [value] if type(value) in (str, int, float) else value


Value = Annotated[str, BeforeValidator(_as_text), WithJsonSchema({"type": ["string", "number"]})]
Words = Annotated[
    tuple[str, ...],
    BeforeValidator(_as_list),
    WithJsonSchema({"type": ["array", "string"], "items": {"type": "string"}}),
]
Formulas = Annotated[
    tuple[Value, ...],
    BeforeValidator(_as_list),
    WithJsonSchema(
        {"type": ["array", "string", "number"], "items": {"type": ["string", "number"]}}
    ),
]
Shape = Literal[
    "step", "pulse", "trapezoid", "ramp", "sine", "one_minus_cosine", "impulse", "square", "none",
    "triangle", "sawtooth", "pulse_train",
]  # fmt: skip
OwnKind = Literal[
    "expression", "equation", "system", "values", "matrix", "set", "vector", "energy",
    "quantity", "count", "choice", "manual",
]  # fmt: skip


class Given(Strict):
    """A value, with the words that stand beside it in the table of data."""

    value: Value = Field(
        description='A quantity ("3 kg"), a range ("2 to 6 by 0.5 kg") or a formula ("= 2*k_1").'
    )
    meaning: str = Field("", description="What it is: 'length of the cord'.")
    unit: str = Field("", description="The unit in which a formula's value is shown.")
    hidden: bool = Field(False, description="Leaves it out of the table of data.")


class Law(Strict):
    """What a step, or one case of it, says."""

    formula: Value = Field("", description="In the given values and the earlier steps.")
    equation: str = Field("", description="A principle, which is solved for the step's unknown.")
    root: str = Field("", description="Which of several solutions is meant: 'v > 0'.")
    why: str = Field("", description="The key's sentence before the formula.")


class Case(Law):
    """A step as it is in one case, such as rolling or slipping."""

    when: str = Field(description="A condition, such as 'F <= mu_s*N', or 'otherwise'.")


Way = Literal[
    "", "right", "left", "up", "down", "forward", "backward", "anticlockwise", "clockwise",
    "inward", "outward",
]  # fmt: skip


class Step(Law):
    """One formula or equation of a formula problem."""

    unit: str = Field("", description="The unit of the result; none for a pure number.")
    title: str = Field("", description="The key's short title for the step.")
    meaning: str = Field("", description="What it is, for the question: 'the rebound speed'.")
    at: dict[str, Value] = Field({}, description='Takes earlier steps elsewhere: { x = "L" }.')
    start: Formulas = Field(
        (), description="Of a differential equation: the value and the rate at t = 0."
    )
    also: Words = Field((), description="Other right formulas for it, for follow-through.")
    positive: Way = Field("", description="The direction in which the result is positive.")
    cases: dict[str, Case] = Field({}, description="By name; the first that applies is taken.")


class Mistake(Strict):
    """A wrong formula or equation for a step. It flows into the later steps."""

    step: str = Field("", description="The step that it replaces.")
    formula: Value = Field("", description="What the student uses instead.")
    equation: str = Field("", description="The equation that the student solves instead.")
    formulas: dict[str, Value] = Field({}, description="Wrong formulas or equations, by step.")
    case: str = Field("", description="The only case in which it is a mistake.")
    say: str = Field(description="The explanation that the student gets, in plain text.")
    hint: str = Field("", description="A pointer that gives nothing away.")


class Input(Strict):
    """How a force, a torque or a driven coordinate varies with time."""

    shape: Shape = "step"
    amplitude: Value = Field("", description="A given's name or a quantity; by default its value.")
    times: tuple[Value, ...] = Field(
        (),
        description="Corners in seconds: 1 for a step, 2 for a pulse or ramp, 4 for a trapezoid.",
    )
    frequency: Value = Field("", description="Of a wave: a given's name or a quantity in rad/s.")
    duty: float | None = Field(
        None, gt=0, lt=1, description="The share of its period for which a pulse train is on."
    )


class WrongAnswer(Strict):
    """An answer that students often give to one part."""

    answer: Value = Field(description="Written as the part's key is.")
    say: str = Field(description="The explanation that the student gets, in plain text.")
    hint: str = Field("", description="A pointer that gives nothing away.")
    id: str = Field("", description="A mistake that has one id in two parts costs only once.")


class Part(Strict):
    """Settings of one part, or with `key` a question of one's own."""

    model_config = ConfigDict(extra="allow")  # the options of an ask, which the ask checks

    prompt: str = Field("", description="Replaces the question's wording.")
    hint: str = Field("", description="Printed in a callout on the handout.")
    weight: float | None = Field(None, gt=0, description="Its share of the problem's points.")
    room: float | None = Field(None, ge=0, le=22, description="Centimetres of space to work in.")
    rtol: float | None = Field(None, gt=0, lt=1, description="Relative tolerance; 0.01 by default.")
    atol: float | None = Field(None, ge=0, description="Absolute tolerance, in the key's unit.")
    numbers: bool | None = Field(None, description="Asks in the student's numbers, not in symbols.")
    like: str | tuple[str, ...] = Field(
        "", description="The ask or the step that this part stands for, or several steps."
    )
    kind: OwnKind | None = Field(None, description="The kind of answer.")
    key: Value = Field("", description="The right answer; for a quantity, its formula.")
    unit: str = Field("", description="The unit of a quantity.")
    choices: Words | dict[str, str] = Field(
        (), description="The options of a choice: a list, or each with the condition for it."
    )
    shuffle: bool | None = Field(None, description="Gives each paper its own order of choices.")
    solution: str = Field("", description="Prose for the key, before the answer.")
    mistakes: tuple[WrongAnswer, ...] = ()


class Section(Strict):
    """One situation that the system is put through. All sections share one draw."""

    ask: Words = Field(min_length=1, description="The names of its parts, in order.")
    id: str = Field("", pattern=r"^[A-Za-z0-9_-]*$", description="By default, its number.")
    title: str = ""
    text: str = Field("", description="Prose before its parts.")
    hold: Words = Field((), description="Bodies that are held still.")
    drive: Words = Field((), description="Bodies whose motion is prescribed.")
    set: dict[str, Value] = Field({}, description='Other values: { k = "= 5*k", f = "0 N" }.')
    inputs: dict[str, Input] = Field({}, description="Signals for this section alone.")
    parts: dict[str, Part] = Field({}, description="Settings for this section alone.")


class Commentary(Strict):
    """What the worked key says around the steps."""

    find: str = ""
    approach: str = ""
    check: str = ""
    topic: str = ""
    relations: Words = Field((), description="General formulas, as LaTeX maths without dollars.")
    why: str = ""
    pitfall: str = ""
    source: str = ""


class Description(Strict):
    """What every kind of problem has."""

    title: str = Field(min_length=1)
    text: str = Field("", description="The statement, in LaTeX. {{name}} is a value with its unit.")
    ask: Words = Field((), description="The names of the parts, in order.")
    given: dict[str, Value | Given] = Field({}, description="Values, by name.")
    nominal: dict[str, Value] = Field({}, description="The textbook instance's numbers.")
    variables: Words = Field((), description="Free symbols with no value, such as s.")
    varying: Words = Field((), description="Functions of time, which may take primes.")
    require: Words = Field((), description='What every draw must meet: "a <= 0.8*L".')
    parts: dict[str, Part] = Field({}, description="Settings, and questions of one's own.")
    commentary: Commentary = Commentary()
    source: str = Field("", description="A textbook reference, printed in the key.")
    figure: dict[str, FigureItem | str] = Field({}, description="Items by name, and `alt` text.")
    picture: str = Field("", description="A PNG, JPEG or PDF file in this file's folder.")
    picture_width: float = Field(8, gt=0, le=17, description="In centimetres.")
    picture_alt: str = Field("", description="What a screen reader says of the picture.")
    preamble: str = Field("", description="LaTeX for the preamble; it needs an installed TeX.")


class FormulaProblem(Description):
    """A problem whose answers follow from its values by a chain of formulas."""

    steps: dict[str, Step] = Field({}, description="The formulas, in order.")
    mistakes: dict[str, Mistake] = Field({}, description="Typical wrong formulas.")


class Loop(Strict):
    """Negative feedback around the system."""

    controller: Value = Field("1", description="A formula in s. A name with no value is a gain.")
    sensor: Value = Field("1", description="A formula in s.")
    input: str = Field("", description="The system's input; by default the first.")
    output: str = Field("", description="The system's output; by default that of the asks.")


class ModelledProblem(Description):
    """A problem whose figure and answers are derived from a system."""

    system: Any = Field(description="Its elements. The values of its symbols are under `given`.")
    inputs: dict[str, Input] = Field({}, description="Signals, by force or driven coordinate.")
    loop: Loop | None = None
    section: tuple[Section, ...] = ()
    sections: Words = Field((), description="The ids of the sections to set; all by default.")


class SystemProblem(ModelledProblem):
    """A problem whose figure and answers are derived from a System."""

    zero: Literal["relaxed", "equilibrium"] = Field(
        "relaxed", description="Where the coordinates are zero."
    )


class LinkageProblem(ModelledProblem):
    """A problem whose figure and answers are derived from a Linkage."""

    small: bool = Field(False, description="Of pendulums: `eom` and `rhs` are of the small motion.")
