"""What a kind of answer declares. Shared code asks these fields, and never a kind's name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dashpot.grader.algebra.budget import Budget, ModelError
from dashpot.grader.details import Details, ModelDetails
from dashpot.grader.key import Key, Mistake, ModelText, per_key
from dashpot.grader.kinds.letters import answer_vocabulary
from dashpot.grader.verdict import Verdict
from dashpot.notation.answers import Form, Reader, Reading, read_whole
from dashpot.notation.finding.claim import Finder
from dashpot.notation.tree import Tree


@dataclass(frozen=True, eq=False)
class Kind:
    """How one kind of answer is read and graded. Only `read` and `compare` are required."""

    read: Reader  # is never shown the key
    compare: Callable[[Reading, Key, Budget], Verdict]
    details: type[Details] = Details
    # What `read` and the sheet may know of the key, as JSON data. It must not give the key away.
    form: Callable[[Key], Mapping[str, Any]] = lambda key: {}
    # Raises ValueError for a bad key. By default, a key must earn full marks as an answer.
    prepare: Callable[[Key], object] | None = None
    finder: Finder | None = None  # searches words and working for what `read` can take

    how_to_type: str = ""  # the line above the answer box of an author's own question
    answer_lines: int = 1  # the height of that box

    is_manual: bool = False  # the instructor marks it, even if nothing is typed
    is_open: bool = False  # its details say which answers are right, and its text is one of them
    is_read_in_browser: bool = True  # notation/browser has a reader for it
    can_be_member: bool = False  # of a `values` key
    may_list_members: bool = False  # a key of several lines is graded as `values`
    may_refer_back: bool = False  # an answer may take lines from an earlier one of its kind
    has_symbols: bool = True  # if not, `dashpot check` takes no word of the key for a symbol
    constants: tuple[str, ...] = ()  # nor does it take these

    # Diagnosis and follow-through.
    noun: str = "earlier answer"  # as in "This follows correctly from your ..."
    is_one_formula: bool = False  # a right answer has the key's value at every point
    is_equations: bool = False  # its reading, its key and its mistakes are lists of equations
    # If `compare` names mistakes itself: whether the one with this id explains the whole answer.
    explains: Callable[[str], bool] | None = None
    # The rubric's mistakes, where they are more than the key lists, or are in another form.
    typical_mistakes: Callable[[Key], Iterable[Mistake]] = lambda key: key.mistakes
    # The equations that an answer gives, in the coordinates of the true ones (the last argument).
    equations: Callable[[Reading, Key, str], str | None] | None = None
    # A realization declares one of these. `residuals` are what an answer says is zero, if it is a
    # model at all. `may_realize` is a quick test that rules out most wrong models.
    residuals: Callable[[Reading, Key], Sequence[Tree]] | None = None
    may_realize: Callable[[Reading, Key, ModelText], bool] | None = None

    @property
    def is_realization(self) -> bool:
        """Whether an answer restates the key's model. A mistake may then be a wrong model."""
        return bool(self.residuals or self.may_realize)

    @property
    def takes_typed_key(self) -> bool:
        """Whether the key's text decides the verdict, and not a stored model or the instructor."""
        return not (self.is_manual or self.is_open or issubclass(self.details, ModelDetails))

    def check_key(self, key: Key) -> None:
        if self.prepare:
            self.prepare(key)
        elif not ModelDetails.of(key).derived:
            try:
                verdict = self.compare(key_reading(key, self), key, Budget())
            except ModelError as fault:
                raise ValueError(str(fault).rstrip(".") or "it is not a linear model") from None
            if verdict.status != "correct":
                raise ValueError(verdict.message.rstrip("."))


@per_key()
def form_of(key: Key, kind: Kind) -> Form:
    return Form(answer_vocabulary(key), kind.form(key))


@per_key()
def key_reading(key: Key, kind: Kind) -> Reading:
    """The key's own text, read as an answer."""
    return read_whole(key.text, kind.read, form_of(key, kind))
