"""Holds an exported file against dashpot's own grader, through each platform's marker."""

import re
from decimal import Decimal

from dashpot.generator.papers.drafting import issued
from dashpot.generator.quizzes.questions import NumberField
from dashpot.grader.diagnosis.members import member_keys
from dashpot.grader.judge import judge
from tests.quizzes import canvas, moodle

REAL = re.compile(r"(-?inf|-?[\d.]+(?:e[-+]?\d+)?)(?: (?![-+])(.*))?")


def parts_of(variant):
    """Each exported part's name, issued key and fields."""
    keys = {part.name: part.key for part in issued(variant.problem).parts}
    return [(name, keys[name], fields) for name, fields in variant.fields.items()]


def entered(answer, key, field):
    """What a student with this answer types into a box for one real number, and the unit."""
    if field.name not in member_keys(key) or member_keys(key)[field.name].kind == "set":
        return None, ""
    values = {line.rpartition(" = ")[0]: line.rpartition(" = ")[2] for line in answer.split("; ")}
    if not (found := REAL.fullmatch(values.get(field.name, ""))):
        return None, ""
    number = float(found[1]) / 10 ** power_of(field)
    return 999_999 if "inf" in found[1] else number, found[2] or ""


def power_of(field):
    return int(found[1]) if (found := re.search(r"10\^\{(-?\d+)\}", field.unit)) else 0


def check_field(key, field, mark):
    """`mark` is the platform's. It gives full marks to just what dashpot's grader calls right."""
    if not isinstance(field, NumberField):
        marks = [mark({n} if field.takes_several else n) for n in range(len(field.options))]
        if field.takes_several:
            right = {n for n, each in enumerate(field.options) if each.is_right}
            assert mark(right) == 1 > mark(set(range(len(marks))))
            assert judge("; ".join(field.options[n].text for n in right), key).status == "correct"
        elif field.options[0].text:
            statuses = [judge(each.text, key).status for each in field.options]
            assert statuses == ["correct" if each == 1 else "incorrect" for each in marks]
        assert field.takes_several or marks.count(1) == 1
        assert len({each.lines for each in field.options}) == len(marks)
        return
    assert mark(field.right[0].value) == 1
    assert all(mark(each.value) < 1 for each in field.wrong)
    right, unit = entered(key.text, key, field)
    if right is None:
        return
    member = member_keys(key)[field.name]
    assert mark(right) == 1 == mark(float(f"{right:.{max(field.figures, 6 * (right > 1e5))}g}"))
    tried = [entered(each.answer, key, field) for each in key.mistakes]
    if (tolerance := field.right[0].tolerance) > 1e-8 and right != 999_999:
        tried += [(right + step * tolerance, unit) for step in (-1.1, -0.95, 0.95, 1.1)]
    for number, own in tried:
        if number is not None and own == unit:
            typed = "inf" if number == 999_999 else f"{number * 10 ** power_of(field):.12g}"
            is_right = judge(f"{typed} {unit}", member).status == "correct"
            assert (mark(number) == 1) == is_right, (member.text, typed)


def check_moodle(quiz, path):
    questions = iter(moodle.read(path))
    for pool in quiz.pools:
        for variant, question in zip(pool.variants, questions, strict=False):
            found = iter(question.fields)
            total = sum(each.weight for each in question.fields)
            for name, key, fields in parts_of(variant):
                own = [next(found) for _ in fields]
                for field, read in zip(fields, own, strict=True):
                    check_field(key, field, read.mark)
                share = sum(each.weight for each in own) / total
                assert abs(share - pool.shares[name] / pool.points) < 0.005
            assert next(found, None) is None
            for text, files in zip(
                (question.text, question.feedback), question.files.values(), strict=True
            ):
                assert set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', text)) == set(files)
    assert next(questions, None) is None


def check_canvas(quiz, path):
    read = canvas.read(path)
    groups = iter(read.groups)
    for pool in quiz.pools:
        for name, points in pool.shares.items():
            asked = {}
            for variant in pool.variants:
                _, key, fields = next(each for each in parts_of(variant) if each[0] == name)
                for field in fields:
                    asked.setdefault(field.name, []).append((key, field))
            own = [next(groups) for _ in asked]
            assert abs(sum(each.points for each in own) - points) < 1e-9
            for group, pairs in zip(own, asked.values(), strict=True):
                for item, (key, field) in zip(group.items, pairs, strict=True):
                    check_field(key, field, item.mark)
                    assert item.points == group.points
                    assert not item.ranges or item.mark("no idea") == 0
                    assert all(abs(end) >= Decimal("0.0001") for x in item.ranges for end in x)
    assert next(groups, None) is None
    texts = (x.text + x.solution for group in read.groups for x in group.items)
    assert set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', "".join(texts))) == set(
        read.pictures
    )


CHECKS = {"moodle": check_moodle, "canvas": check_canvas}
