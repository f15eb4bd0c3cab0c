"""The three questions about a mechanism, with their keys and worked solutions."""

from dashpot.documents.tree import Equations, Figure, Paragraph, Plain, Table
from dashpot.grader.follow_through.follows import by_comparing
from dashpot.grader.key import Key
from dashpot.problems.formulas.own_questions import how_to_type
from dashpot.problems.library.constraints.cases import CASES
from dashpot.problems.library.constraints.figure import mechanism_figure
from dashpot.problems.library.constraints.mechanisms import MECHANISMS
from dashpot.problems.library.constraints.mistakes import (
    coordinate_mistakes,
    freedom_mistakes,
    holonomy_mistake,
)
from dashpot.problems.library.constraints.mobility import Mechanism, Mobility, mobility
from dashpot.problems.variant import Blocks, Commentary, Entry, Part, Section, Variant
from dashpot.problems.writing.bridge import to_latex

TITLE = "Constraints and degrees of freedom"
CHOICES = ("holonomic", "nonholonomic")
DEFINITIONS = (
    "Here the degrees of freedom are the independent velocities. A constraint is holonomic if it "
    "can be written in positions and time alone, perhaps after integrating it."
)


def mechanism_variant(name: str) -> Variant:
    mechanism, case = MECHANISMS[name](), CASES[name]
    found = mobility(mechanism)
    parts = (
        _freedoms(mechanism, found, case.coordinates),
        _coordinates(mechanism, found),
        _holonomic(found),
    )
    figure = Figure((mechanism_figure(name, case.statement.replace("$", "").replace("\\", "")),))
    statement = (Paragraph(f"{case.statement} {DEFINITIONS}"), figure)
    return Variant(
        "constraints", TITLE, statement, (), {}, (Section(parts),), lambda: _commentary(found)
    )


def _count(name: str, prompt: str, key: Key, label: str, working: Blocks) -> Part:
    answer = (Equations((rf"\text{{{label}}} = {key.text}",), boxed=True),)
    entry = how_to_type("count")
    return Part(name, (Paragraph(prompt),), key, answer, lambda: (*working, *answer), entry=entry)


def _freedoms(mechanism: Mechanism, found: Mobility, coordinates: str) -> Part:
    each_body, each_particle = (3, 2) if mechanism.planar else (6, 3)
    free = (
        f"{'In a plane' if mechanism.planar else 'In space'} a free rigid body has {each_body} "
        f"coordinates and a particle {each_particle}. Take {coordinates}: {found.free} in all."
    )
    varying = [each.name for each in mechanism.coordinates]
    rows = tuple(
        (constraint.name if index == 0 else "", f"${to_latex(equation, varying)} = 0$")
        for constraint in mechanism.constraints
        for index, equation in enumerate(constraint.equations)
    )
    rank = (
        "Written for the velocities, the equations are linear. Their matrix, the Jacobian, has "
        f"rank {found.independent}, so "
        + (
            f"only that many of the {found.equations} count."
            if found.equations > found.independent
            else "none is redundant."
        )
        + f" That leaves ${found.free} - {found.independent} = {found.freedoms}$."
    )
    working = (
        Paragraph(free, "Step 1. Free coordinates."),
        Paragraph("Write one equation for each motion that is prevented.", "Step 2. Constraints."),
        Table(("Constraint", "Equations"), rows, align="ll"),
        Paragraph(rank, "Step 3. Independence."),
    )
    key = Key("count", str(found.freedoms), mistakes=freedom_mistakes(mechanism, found))
    return _count("dof", "How many degrees of freedom does it have?", key, "freedoms", working)


def _coordinates(mechanism: Mechanism, found: Mobility) -> Part:
    left = found.freedoms + found.on_rates
    words = f"The constraints on the positions leave {left} of the {found.free} coordinates."
    if found.on_rates:
        words += (
            " A condition on the rates removes a coordinate only if it can be integrated. "
            "Frobenius's test: do one allowed motion, then another, then undo each in turn, and "
            "see whether that leads in a new direction (their Lie bracket). "
        )
        words += (
            f"Here it does: the {found.freedoms} allowed directions grow to "
            f"{', then to '.join(map(str, found.ranks[1:]))}."
            if found.nonholonomic
            else f"Here it cannot, so the condition integrates and leaves {found.coordinates}."
        )
    key = Key("count", str(found.coordinates), mistakes=coordinate_mistakes(mechanism, found))
    prompt = "What is the least number of coordinates that fixes its configuration at a given time?"
    return _count("coordinates", prompt, key, "coordinates", (Paragraph(words),))


def _holonomic(found: Mobility) -> Part:
    verdict = CHOICES[bool(found.nonholonomic)]
    key = Key(
        "choice",
        verdict,
        details={"choices": list(CHOICES)},
        mistakes=(holonomy_mistake(found),),
        follows=by_comparing(("dof", "coordinates"), *CHOICES),
    )
    reason = (
        f"It needs {found.coordinates} coordinates but has only {found.freedoms} independent "
        "velocities: some relation among the rates is no relation among the positions."
        if found.nonholonomic
        else "It has as many independent velocities as coordinates: every constraint is a "
        "relation among positions and time."
    )
    answer = (Equations((rf"\text{{{verdict}}}",), boxed=True),)
    how = ("Type ", Plain(CHOICES[0], code=True), " or ", Plain(CHOICES[1], code=True), ".")
    return Part(
        "holonomic",
        (Paragraph("Is the system holonomic or nonholonomic?"),),
        key,
        answer,
        lambda: (Paragraph(reason), *answer),
        entry=Entry(how, choices=CHOICES),
        room=1.5,
    )


def _commentary(found: Mobility) -> Commentary:
    approach = (
        "Count the coordinates of the parts as if they were free, write each constraint as "
        "equations, and subtract those that are independent."
    )
    check = (
        "Coordinates less freedoms is the number of nonholonomic constraints: "
        f"${found.coordinates} - {found.freedoms} = {found.nonholonomic}$. It cannot exceed the "
        f"number of conditions that are written in rates, which is {found.on_rates}."
    )
    pitfall = (
        "Subtracting every equation, or calling all rolling nonholonomic. Only independent "
        "equations count, and rolling along a line integrates to a relation among positions."
    )
    return Commentary(
        find="The degrees of freedom, the coordinates needed, and whether it is holonomic.",
        approach=(Paragraph(approach),),
        check=(Paragraph(check),),
        topic="Constraints and generalised coordinates.",
        relations=(r"6n + 3p - m \text{ in space}", r"3n + 2p - m \text{ in a plane}"),
        why="Each of $m$ independent equations fixes one velocity of the $n$ bodies and $p$ "
        "particles in terms of the others.",
        pitfall=(Paragraph(pitfall),),
    )
