import pytest
from sympy import Matrix

from dashpot.dynamics.equations import equations
from dashpot.dynamics.equilibrium import steady_state
from dashpot.dynamics.states import full_states, state_space
from dashpot.mechanics import parameters
from dashpot.mechanics.lumped.mistakes import mistakes
from tests.mechanics import systems
from tests.mechanics.formulas import formula, same
from tests.reference import REFERENCE

SYSTEMS = {
    "hanging-masses": systems.HANGING,
    "cart-force": systems.HELD_CART,
    "cart-displacement": systems.DRIVEN_CART,
    "incline-pulley": systems.INCLINE,
}


def named(system, name):
    return next(each for each in mistakes(system) if each.id == name)


@pytest.mark.parametrize(
    ("family", "listed", "ours"),
    [
        ("hanging-masses", "no-gravity", "no-gravity"),
        ("hanging-masses", "force-sign", "sign:f_a"),
        ("hanging-masses", "missed-long-spring", "missing:k_long"),
        ("hanging-masses", "absolute-damper", "absolute:b:m_1"),
        ("hanging-masses", "no-reaction-sign", "sign:k_2:m_2"),
        ("hanging-masses", "plain-chain", "missing:k_long"),
        ("cart-force", "absolute-coupling", "absolute:K_2:M_2"),
        ("cart-force", "no-reaction-sign", "sign:K_2:M_2"),
        ("cart-force", "friction-between-blocks", "neighbour:B_2:M_2:M_1"),
        ("cart-force", "missed-K_2", "far-end:K_2:M_1"),
        ("cart-force", "wrong-row-mass", "wrong-mass:M_2:M_1"),
        ("cart-force", "swapped-friction", "swapped:B_1:B_2"),
        ("cart-displacement", "absolute-friction", "absolute-friction"),
        ("cart-displacement", "spring-to-wall", "absolute:K_1"),
        ("incline-pulley", "cos-for-sin", "cosine-for-sine:m_1"),
        ("incline-pulley", "whole-weight", "whole-weight:m_1"),
        ("incline-pulley", "both-masses", "level-weight:m_2"),
        ("incline-pulley", "wrong-spring", "swapped:k_1:k_2"),
        ("incline-pulley", "stretch-only", "absolute:k_1:m_1"),
        ("incline-pulley", "sign", "weight-sign:m_1"),
        ("incline-pulley", "dropped-mass", "weight-without-mass:m_1"),
        ("incline-pulley", "force-sign", "sign:f_a"),
    ],
)
def test_the_references_mistakes_are_breaks_of_the_model(family, listed, ours):
    system, wrong = SYSTEMS[family], REFERENCE[family]["mistakes"][listed]
    part, model = wrong["part"], named(system, ours).model
    if part.startswith("eom"):
        balances = equations(model).balances
        chosen = balances if part == "eom" else [balances[int(part[-1]) - 1]]
        pairs = zip(chosen, wrong["key"].split(";"), strict=True)
        assert all(same(each.left - each.right, line) for each, line in pairs)
    elif part.endswith("_eq"):
        assert same(steady_state(model, inputs=False)[part[:-3]], wrong["key"])
    else:
        found = getattr(state_space(model, full_states(system.model)), part)
        assert (found - Matrix(formula(wrong["key"]))).expand().is_zero_matrix


@pytest.mark.parametrize("name", systems.ALL)
def test_every_mistake_has_its_own_id_and_state_equations_that_are_wrong(name):
    def state_equations(model):
        space = state_space(model, full_states(model))
        return space.states, space.A, space.b, list(map(space.output, parameters(coordinates)))

    system = systems.ALL[name]
    found, coordinates = mistakes(system), " ".join(equations(system.model).coordinates)
    analysed = {each.id: state_equations(each.model) for each in found}
    assert len(analysed) == len(found) > 3
    assert state_equations(system.model) not in analysed.values()


def test_a_mistake_is_told_in_the_problems_own_words():
    assert named(systems.HANGING, "sign:b:m_2").say.startswith(
        "The force of damper b on m_2 has the wrong sign"
    )
    assert "the spring k between the ground and m_2" in named(systems.HANGING, "missing:k_long").say
