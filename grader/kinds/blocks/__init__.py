"""Block diagrams."""

from collections.abc import Mapping
from dataclasses import asdict

from dashpot.grader.key import Key, ModelText, Names


def blocks_key(
    names: Names,
    model: ModelText,
    signals: Mapping[str, str],
    blanks: Mapping[str, str] | None = None,
    given: Mapping[str, str] | None = None,
) -> Key:
    """A block diagram, one signal an entry. Coordinates keep their names; others are free.

    signals: {"a_1": "G1*(S1*T + S2*u)", "v_1": "int(a_1)", "x_1": "int(v_1)", "T": "G2*x_1"}
    blanks: {"G1": "1/m_1", "G2": "k", "S1": "-", "S2": "+"}; none if students type the diagram.
    given: inputs that the statement defines: {"u": "m_1*g*sin(theta) + f_a"}.
    """
    lines = blanks or {**(given or {}), **signals}
    text = "; ".join(f"{name} = {formula}" for name, formula in lines.items())
    details = {
        "model": asdict(model),
        "given": dict(given or {}),
        "diagram": dict(signals) if blanks else {},
        "form": {"signals": list(given or {})},
    }
    return names.key("blocks", text, details)
