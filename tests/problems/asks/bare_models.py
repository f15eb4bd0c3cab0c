"""Systems of other domains, written as bare models: no ask and no domain knows of them."""

from sympy import S, Symbol, sqrt, symbols

from dashpot.dynamics.model import ARGUMENT, Balance, Model, Quantity, Role, Size, Store, Term
from dashpot.dynamics.symbols import rate
from dashpot.problems.asks.framework.subject import Subject


def quantities(**described):
    return {name: Quantity(name, *each) for name, each in described.items()}


def of(*variables):
    """The first variable, less the second if there is one."""
    return tuple(zip((S.One, S.NegativeOne), variables, strict=False))


def series_circuit():
    R, L, C, i, v, e = symbols("R L C i v e_s")
    loop = (
        Term("e_s", Role.SOURCE, 1, Size(e)),
        Term("R", Role.DISSIPATION, -1, Size(R, of(i))),
        Term("C", Role.COUPLING, -1, Size(S.One, of(v))),
    )
    return Model(
        quantities(R=("resistance", "ohm"), L=("inductance", "ohm*s"), C=("capacitance", "s/ohm")),
        quantities(
            i=("current", "A"), v=("voltage", "V"), e_s=("voltage", "V"), v_R=("voltage", "V")
        ),
        inputs=("e_s",),
        balances=(
            Balance("L", "i", ((L, rate(i)),), loop),
            Balance("C", "v", ((C, rate(v)),), (Term("L", Role.COUPLING, 1, Size(S.One, of(i))),)),
        ),
        stores=(
            Store("L", "inductor", L, of(i), "magnetic"),
            Store("C", "capacitor", C, of(v), "electric"),
        ),
        outputs={"v_R": R * i},
    )


def tank(outflow, **constant):
    A, h, q = symbols("A h q")
    terms = (Term("q", Role.SOURCE, 1, Size(q)), Term("valve", Role.DISSIPATION, -1, outflow))
    return Model(
        quantities(A=("area", "m^2"), **constant),
        quantities(h=("level", "m"), q=("inflow", "m^3/s")),
        inputs=("q",),
        balances=(Balance("A", "h", ((A, rate(h)),), terms),),
        stores=(Store("A", "tank", A, of(h)),),
    )


def thermal_lumps():
    C_1, C_2, R_1, R_2, T_1, T_2, T_a, q = symbols("C_1 C_2 R_1 R_2 T_1 T_2 T_a q")
    between = Size(1 / R_1, of(T_1, T_2))
    first = (Term("q", Role.SOURCE, 1, Size(q)), Term("R_1", Role.DISSIPATION, -1, between))
    second = (
        Term("R_1", Role.DISSIPATION, 1, between),
        Term("R_2", Role.DISSIPATION, -1, Size(1 / R_2, of(T_2))),
        Term("air", Role.BIAS, 1, Size(T_a / R_2)),
    )
    capacity, resistance = ("heat capacity", "J/K"), ("thermal resistance", "K/W")
    temperature = ("temperature", "K")
    return Model(
        quantities(C_1=capacity, C_2=capacity, R_1=resistance, R_2=resistance, T_a=temperature),
        quantities(T_1=temperature, T_2=temperature, q=("heat flow", "W")),
        inputs=("q",),
        balances=(
            Balance("C_1", "T_1", ((C_1, rate(T_1)),), first),
            Balance("C_2", "T_2", ((C_2, rate(T_2)),), second),
        ),
        stores=(Store("C_1", "lump", C_1, of(T_1)), Store("C_2", "lump", C_2, of(T_2))),
        bias=("T_a",),
    )


class FilledTank(Subject):
    """A model that is not linear needs an operating point: here, the level that Q keeps."""

    def operating_point(self):
        return {"h": (Symbol("Q") / Symbol("c")) ** 2}


CIRCUIT = series_circuit()
TANK = tank(Size(1 / Symbol("R"), of(Symbol("h"))), R=("resistance", "s/m^2"))
ORIFICE = tank(
    Size(Symbol("c"), of(Symbol("h")), sqrt(ARGUMENT)),
    c=("orifice coefficient", "m^2.5/s"),
    Q=("usual inflow", "m^3/s"),
)
LUMPS = thermal_lumps()
