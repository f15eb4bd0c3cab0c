"""Names and lists as prose has them."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from dashpot.notation.printers.latex import to_latex
from dashpot.notation.tree import Symbol

_SYMBOL = re.compile(r"[A-Za-z]{1,2}(_\w+)?")


@lru_cache(maxsize=1024)
def name_latex(name: str) -> str:
    """A name, which may have primes."""
    return to_latex(Symbol(name.rstrip("'"), name.count("'")))


def maths(name: object) -> str:
    return f"${name_latex(str(name))}$"


def label(name: str) -> str:
    """An element's name: a symbol is set as maths, and a word as a word."""
    is_symbol = _SYMBOL.fullmatch(name) or re.match(r"\\(?!math|text)", name_latex(name))
    return maths(name) if is_symbol else f"\\emph{{{name}}}"


def briefly(name: str) -> str:
    """An element's name within a sentence: "$m_1$", or "the base"."""
    return label(name) if label(name).startswith("$") else f"the {label(name)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def serial(clauses: Sequence[str]) -> str:
    """A list whose members may hold an "and" of their own."""
    *most, last = clauses
    return f"{', '.join(most)}, and {last}" if most else last


def listed_names(names: Iterable[str]) -> str:
    return listed(map(maths, names))


def plural(items: Collection[object], one: str, several: str = "") -> str:
    return one if len(items) == 1 else several or one + "s"


def in_words(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[count] if count < len(words) else str(count)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."
