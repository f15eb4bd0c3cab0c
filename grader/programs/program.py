"""A pasted MATLAB or Python function, which can be called for its derivatives."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from dashpot.grader.programs.matlab import MatlabProgram
from dashpot.grader.programs.python import PythonProgram
from dashpot.grader.programs.python_library import size_of
from dashpot.grader.programs.runtime import (
    MAX_CHARACTERS,
    Budget,
    OutsideSubset,
    Parameters,
    ProgramError,
)

_PASTED = str.maketrans("‘’“”−–\u00a0", "''\"\"-- ", "\ufeff\u200b\r")
_FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
_COMMENT = re.compile(r'[%#].*|"""(?s:.*?)"""')
_MATLAB = re.compile(r"^[ \t]*function\b|(?:^|=)[ \t]*@[ \t]*\(", re.MULTILINE)
_PYTHON = re.compile(r"^[ \t]*(?:def|import|from|return +[^\s;])|\blambda\b.*:|\bnp\.|\w\[", re.M)
_LITERAL = re.compile(r"(?<![\w.])(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class Program:
    """A parsed program. Making or calling it raises only ProgramError or OutsideSubset."""

    def __init__(self, source: str) -> None:
        if len(source) > MAX_CHARACTERS:
            raise ProgramError(f"it is longer than {MAX_CHARACTERS} characters")
        source = _FENCE.sub("", source.translate(_PASTED)).strip("\n")
        code = _COMMENT.sub("", source)
        is_python = _PYTHON.search(code) and not _MATLAB.search(code)
        with _contained():
            self._program = PythonProgram(source) if is_python else MatlabProgram(source)
        self.language = self._program.language
        entry = self._program.entry
        called = f" {entry.name}({', '.join(entry.arguments)})" if entry else "'s body"
        self.description = f"{'the' if entry else 'a'} {self.language} function{called}"
        self.literals = sorted({float(number) for number in _LITERAL.findall(code)})
        self.returned_a_row = False

    def rates(self, state: Sequence[float], parameters: Parameters, budget: Budget) -> np.ndarray:
        with _contained():
            result = self._program.call(state, parameters, budget)
            if result is None:
                raise ProgramError("it returns nothing")
            budget.allocate(size_of(result, budget))
            array = np.array(result, dtype=float)
        if sum(side > 1 for side in array.shape) > 1:
            raise ProgramError("it returns a matrix, not a vector")
        self.returned_a_row = self.language == "MATLAB" and array.shape[1:] > (1,)
        return array.ravel()


@contextmanager
def _contained() -> Iterator[None]:
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except RecursionError:
        raise OutsideSubset("it is nested too deeply") from None
    except (ValueError, IndexError):
        raise ProgramError("the sizes of its arrays disagree") from None
    except (TypeError, ArithmeticError):
        raise OutsideSubset("it computes with something that is not an ordinary number") from None
