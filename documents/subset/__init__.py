"""The LaTeX that every format can show. The rest is refused by name, so nothing is dropped."""

from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.prose import parse_prose
from dashpot.documents.subset.tokens import OutsideSubset

__all__ = ["OutsideSubset", "check_maths", "check_prose"]


def check_prose(text: str) -> None:
    """Raises OutsideSubset unless the text can be set without TeX."""
    parse_prose(text)


def check_maths(latex: str) -> None:
    """The same for maths, given without dollars."""
    parse_maths(latex)
