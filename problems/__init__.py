"""Problems: their parameters, parts and worked steps, and the built-in library."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dashpot.problems.files.description import (
        Commentary,
        FormulaProblem,
        Given,
        Input,
        LinkageProblem,
        Mistake,
        Part,
        Section,
        Step,
        SystemProblem,
    )

__all__ = [
    "Commentary",
    "FormulaProblem",
    "Given",
    "Input",
    "LinkageProblem",
    "Mistake",
    "Part",
    "Section",
    "Step",
    "SystemProblem",
]


def __getattr__(name: str) -> object:
    """Loads the constructors on first use, so that listing the problems stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dashpot.problems.files import description

    return getattr(description, name)
