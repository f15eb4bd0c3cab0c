"""The text of `dashpot explain`: how one part got its score."""

import textwrap

from dashpot.classroom.decisions.context import DecisionContext
from dashpot.classroom.reports.part_feedback import item_in_words
from dashpot.classroom.reports.typesetting import one_a_line
from dashpot.classroom.scoring.results import shown


def explanation(context: DecisionContext, student: str, label: str) -> str:
    result, part = context.result_of(student), context.part_result(student, label)
    verdict = part.status
    if part.follow_through:
        verdict += ", by follow-through from the student's own earlier answer"
    if part.sampled:
        verdict += ", shown at sample points"
    credit = f"{shown(part.score)} of {shown(part.points)}"
    if part.decided:
        credit += f" (the grader alone: {shown(part.computed)})"
    total = f"{shown(result.score)} of {shown(result.out_of)}"
    no_longer_waits = part.decided and part.computed is None and not part.transcribed
    typed = "" if part.answer == part.transcribed else part.answer
    facts = {
        "From": ", ".join(result.files),
        "Typed": typed or ("" if part.crop or part.pictures or part.transcribed else "(nothing)"),
        "Picture": str(context.graded / part.crop) if part.crop else "",
        "Also see": "\n".join(str(context.graded / path) for path in part.pictures),
        "Written": part.transcribed and f"{part.transcribed}\n(as a marker read it)",
        "Read as": one_a_line(part.read_as),
        "Not read": "\n".join(part.set_aside),
        "Key": one_a_line(part.key),
        "Verdict": verdict,
        "Why": "" if no_longer_waits else part.message,
        "Items": "\n".join(item_in_words(each, part.points, each.cause) for each in part.items),
        "Witness": part.witness,
        "Credit": credit,
        "Decisions": "\n".join(part.basis),
        "Comment": part.comment,
        "Total": total if result.final else f"{total} (not final)",
        "Because": "\n".join(result.reasons),
        "Set aside": "\n".join(each.in_words for each in result.leftovers if not each.is_open),
        "Notes": "\n".join((*result.basis, *result.plain_notes)),
    }
    lines = [
        f"{result.name} ({result.id}), part {part.label} ({part.problem}: {part.name})".strip()
    ]
    for name, text in facts.items():
        if text:
            lines.append(f"{name + ':':11}{textwrap.indent(text, ' ' * 11).lstrip()}")
    if context.is_stale():
        lines.append("Decisions made since the last grading are not shown: grade again first.")
    return "\n".join(lines)
