"""The CPU time of a verdict, beside SymPy's parse_expr + simplify, and of hostile answers.

python -m benchmarks.grader [hostile]

Each distinct answer is graded once, after its key has been prepared. dashpot is given the answer
as it was typed, and SymPy, which cannot read most of those, its plain meaning.
"""

import resource
import statistics
import sys
import time

import sympy

from tests.grader.cases import CORPUS
from tests.grader.hostile import HOSTILE
from tests.grader.oracle import sympy_form, sympy_names

KINDS = ("expression", "equation", "matrix")  # those that simplify can decide by itself


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def parsed(text, kind, names):
    if kind == "equation":
        left, right = text.split("=")
        return sympy_form(left, names) - sympy_form(right, names)
    form = sympy_form(text, names)
    return sympy.Matrix(form) if kind == "matrix" else form


def by_simplify(text, kind, wanted, names):
    given = parsed(text, kind, names)
    if kind == "matrix" and given.shape != wanted.shape:
        return None
    return sympy.simplify(given / wanted if kind == "equation" else given - wanted)


def sympy_times(cases):
    prepared = {}
    for key in dict.fromkeys(case.key for case in cases):
        names = sympy_names(key)
        prepared[key] = parsed(key.text, key.kind, names), names
        by_simplify(key.text, key.kind, *prepared[key])
    return [
        milliseconds(by_simplify, case.meaning, case.key.kind, *prepared[case.key])
        for case in cases
    ]


def our_times(cases):
    for case in {case.key: case for case in cases}.values():
        case.verdict(case.key.text)
    return [milliseconds(case.verdict) for case in cases]


def is_comparable(case):
    whole = {"equation": "=" in case.meaning, "matrix": "[[" in case.meaning}
    readable = bool(case.meaning) and "invalid" not in case.expect
    return case.key.kind in KINDS and readable and whole.get(case.key.kind, True)


def show(name, times):
    print(
        f"{name:32} {len(times):4} answers  total {sum(times):7.1f} ms"
        f"  median {statistics.median(times):6.2f} ms  slowest {max(times):6.1f} ms"
    )


def speed():
    distinct = {(case.key, case.meaning): case for case in CORPUS if is_comparable(case)}
    cases = list(distinct.values())
    ours, others = our_times(cases), our_times([case for case in CORPUS if case not in cases])
    theirs = sympy_times(cases)
    show("dashpot", ours)
    show("parse_expr + simplify", theirs)
    print(f"{sum(theirs) / sum(ours):.0f} times less CPU time")
    show("dashpot, the whole corpus", ours + others)


def peak_memory():
    """In kB, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def hostile():
    before = peak_memory()
    times = {name: milliseconds(case.verdict) for name, case in HOSTILE.items()}
    for name in sorted(times, key=times.get)[-5:]:
        print(f"{name:32} {times[name]:6.0f} ms  {HOSTILE[name].verdict().status}")
    show("hostile", list(times.values()))
    print(f"the process's memory grew by {(peak_memory() - before) / 1024:.0f} MB")


if __name__ == "__main__":
    hostile() if sys.argv[1:] == ["hostile"] else speed()
