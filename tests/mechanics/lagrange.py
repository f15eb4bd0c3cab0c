"""The equations of a linear system again, from its energies, by sympy.physics.mechanics.

It reads only what the figure shows: bodies, ports and the directions in which things are drawn.
"""

from math import cos, degrees, radians, sin
from random import Random

from sympy import Matrix, S, Symbol, linear_eq_to_matrix
from sympy.physics.mechanics import LagrangesMethod, ReferenceFrame, dynamicsymbols

from dashpot.dynamics.equations import equations

TIME = dynamicsymbols._t
FRAME = ReferenceFrame("N")


def some_values(system, seed=0):
    chance = Random(seed)
    return {name: chance.uniform(0.3, 1.3) for name in system.parameters}


def lagrange_residuals(system, values):
    """For each kept coordinate, inertia less force, in the symbols that dashpot uses."""
    numbers = {Symbol(name): value for name, value in values.items()}
    bodies = system.bodies.values()
    moving = {name for body in bodies if body.status != "held" for name in body.coordinates}
    names = sorted(moving | {str(load.symbol) for load in system.loads})
    functions = {name: dynamicsymbols(f"q{index}") for index, name in enumerate(names)}

    def number(expr):
        return S(expr).xreplace(numbers)

    def unit(direction):
        if direction is None:
            return FRAME.z
        angle = radians(direction.degrees(degrees(values.get(direction.angle, 0))))
        return round(cos(angle), 15) * FRAME.x + round(sin(angle), 15) * FRAME.y

    def shift(body):
        return functions.get(body.moves, 0) * unit(body.along)

    def spin(body):
        return body.sense * functions.get(body.turns, S.Zero) * FRAME.z

    def displacement(port, direction):
        if port.kind == "ground":
            return S.Zero
        body = system.bodies[port.body]
        if direction is None:
            return spin(body).dot(FRAME.z)
        arm = number(port.distance) * unit(port.offset)
        return (shift(body) + spin(body).cross(arm)).dot(unit(direction))

    lagrangian, dissipation, ties = S.Zero, S.Zero, []
    for body in bodies:
        velocity, rate = shift(body).dt(FRAME), spin(body).dt(FRAME)
        lagrangian += number(body.mass) * velocity.dot(velocity) / 2
        lagrangian += number(body.inertia) * rate.dot(rate) / 2
        if system.zero == "relaxed":
            lagrangian -= number(body.mass) * values.get("g", 0) * shift(body).dot(FRAME.y)
    for span in system.spans:
        stretch = displacement(span.second, span.arrival) - displacement(span.first, span.direction)
        if span.kind == "spring":
            lagrangian -= number(span.symbol) * stretch**2 / 2
        elif span.kind in ("damper", "friction"):
            dissipation += number(span.symbol) * stretch.diff(TIME) ** 2 / 2
        elif stretch != 0:
            ties.append(stretch)
    for load in system.loads:
        work = displacement(load.port, load.direction) * (load.sense or 1)
        lagrangian += functions[str(load.symbol)] * work

    kept = [functions[name] for name in equations(system.model).coordinates]
    free = [functions[name] for name in system.model.coordinates]
    tied = _solved(ties, [each for each in free if each not in kept])
    lagrangian, dissipation = (each.xreplace(tied).doit() for each in (lagrangian, dissipation))
    rows = LagrangesMethod(lagrangian, kept).form_lagranges_equations()
    plain = {
        function.diff(TIME, order): Symbol(name + "'" * order)
        for name, function in functions.items()
        for order in range(3)
    }
    return [
        (row + dissipation.diff(coordinate.diff(TIME))).xreplace(plain)
        for row, coordinate in zip(rows, kept, strict=True)
    ]


def _solved(ties, dependent):
    assert len(ties) == len(dependent), "each link removes exactly one coordinate"
    if not ties:
        return {}
    matrix, right = linear_eq_to_matrix(ties, dependent)
    inverse = Matrix(matrix.evalf().inv(method="ADJ"))
    return dict(zip(dependent, inverse * right, strict=True))


def agrees_with_lagrange(system, seed=0):
    """Whether the equations as printed equal Lagrange's, at random values of every symbol."""
    values, chance = some_values(system, seed), Random(seed + 1)
    numbers = {Symbol(name): value for name, value in values.items()}
    pairs = zip(equations(system.model).balances, lagrange_residuals(system, values), strict=True)
    for balance, theirs in pairs:
        difference = S((balance.left - balance.right).xreplace(numbers)) - theirs
        point = {each: chance.uniform(1, 2) for each in sorted(difference.free_symbols, key=str)}
        if abs(difference.xreplace(point)) > 1e-9:
            return False
    return True
