"""The verdicts that the kinds share, so that they give them in the same words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dashpot.grader.algebra.sampling import Comparison
from dashpot.grader.details import FormulaDetails
from dashpot.grader.key import Key
from dashpot.grader.verdict import Verdict
from dashpot.notation.names import canonical_symbol
from dashpot.notation.tree import Tree, symbols_in

NON_MINIMAL = "non-minimal"
NEARLY_ALL = 0.9  # the most that a wrong answer earns
_MOST_SHOWN = 6  # findings in one message
_LONGEST_WITNESS = 600  # characters
_UNDECIDED = "The answer could be shown neither to equal the key nor to differ from it."
REVIEW = Verdict("review", None, message=_UNDECIDED, hint="The instructor will look at this.")


def correct(sampled: bool = False) -> Verdict:
    return Verdict("correct", 1.0, message="Correct.", hint="Correct.", sampled=sampled)


def incorrect(hint: str, witness: str = "", credit: float = 0.0) -> Verdict:
    """An incorrect verdict. The hint must give nothing away, while the witness may."""
    witness = witness if len(witness) <= _LONGEST_WITNESS else witness[:_LONGEST_WITNESS] + ".."
    message = f"{hint.removesuffix('.')}: {witness}." if witness else hint
    return Verdict("incorrect", credit, message=message, hint=hint, witness=witness or hint)


def invalid(message: str) -> Verdict:
    return Verdict("invalid", 0.0, message=message, hint=message)


def verdict_of(comparison: Comparison, hint: str = "This differs from the key.") -> Verdict:
    if comparison.equal is None:
        return REVIEW
    return correct(comparison.sampled) if comparison.equal else incorrect(hint, comparison.witness)


def out_of_terms(trees: Iterable[Tree], key: Key) -> Verdict | None:
    """The refusal of an answer that uses a symbol which the part rules out."""
    terms = FormulaDetails.of(key).in_terms_of
    if not terms:
        return None
    allowed = [str(canonical_symbol(term)) for term in terms]
    for symbol in symbols_in(*trees):
        if str(symbol) not in allowed and symbol.name not in allowed:
            hint = f"The answer must be in terms of {', '.join(allowed)}"
            return incorrect(f"{hint}, but it uses {symbol}.")
    return None


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with an answer: its explanation, its hint and its id."""

    say: str
    hint: str
    id: str = ""


def wrong(findings: Sequence[Finding], credit: float = 0.0) -> Verdict:
    """An incorrect verdict from findings. It names them if each has an id, and they are few."""
    message = " ".join(finding.say for finding in findings[:_MOST_SHOWN])
    if len(findings) > _MOST_SHOWN:
        message += f" There are {len(findings) - _MOST_SHOWN} more faults."
    hints = list(dict.fromkeys(finding.hint for finding in findings))
    ids = dict.fromkeys(finding.id for finding in findings)
    return Verdict(
        "incorrect",
        min(max(credit, 0.0), NEARLY_ALL if credit >= 1 else 1.0),
        message=message,
        hint=" ".join(hints[:2]),
        witness=findings[0].say,
        mistake=" and ".join(ids) if all(ids) and len(findings) <= _MOST_SHOWN else "",
    )


def undecided(message: str) -> Verdict:
    return Verdict("review", None, message=message, hint=message)


def non_minimal(note: str) -> Verdict:
    return Verdict("correct", 1.0, message=note, hint=note, mistake=NON_MINIMAL)
