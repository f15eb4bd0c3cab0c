"""Reads and marks a Moodle XML file by Moodle's rules, with none of dashpot's code.

The rules are those of question/type/multianswer/questiontype.php and question/format.php.
"""

import html
import re
from base64 import b64decode
from dataclasses import dataclass
from xml.etree import ElementTree

# An option ends at a ~, # or } that follows no backslash or ampersand. Feedback may hold a #.
OPTION = r"(=|%-?\d+%)?(.+?(?<![\\&])(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
KINDS = "NUMERICAL|NM|SHORTANSWER|SA|MW|MULTICHOICE(?:_V?S?)?|MCV?S?|MULTIRESPONSE(?:_S)?|MRS?"
FIELD = re.compile(rf"\{{(\d*):({KINDS}):({OPTION}(?:~{OPTION})*)\}}", re.DOTALL)
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


@dataclass
class Answer:
    text: str
    fraction: float
    feedback: str
    tolerance: float = 0


@dataclass
class Field:
    weight: int
    kind: str
    answers: list[Answer]

    @property
    def is_numerical(self):
        return self.kind == "NUMERICAL"

    def matching(self, number):
        """The first answer whose interval holds the number."""
        for each in self.answers:
            value = float(each.text)
            if abs(number - value) <= each.tolerance + 1e-14 * max(abs(value), 1e-14):
                return each
        return Answer("", 0, "")

    def mark(self, response):
        """The share for a number, for the place of an option, or for a set of such places."""
        if self.is_numerical:
            return self.matching(response).fraction
        if not self.kind.startswith("MULTIRESPONSE"):
            return self.answers[response].fraction
        total = sum(each.fraction for each in self.answers if each.fraction > 0)
        ticked = (self.answers[place].fraction for place in response)
        return min(max(sum(each / total if each > 0 else each for each in ticked), 0), 1)


@dataclass
class Question:
    category: list[str]
    name: str
    text: str  # with {#1}, {#2}... in place of its fields
    fields: list[Field]
    feedback: str
    files: dict[str, dict[str, bytes]]

    def mark(self, responses):
        pairs = zip(self.fields, responses, strict=True)
        return sum(x.weight * x.mark(y) for x, y in pairs) / sum(x.weight for x in self.fields)


def read(path):
    questions, category = [], []
    for each in ElementTree.parse(path).getroot():
        if each.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", each.findtext("category/text"))
            category = [_as_text(name.replace("//", "/")) for name in names]
            continue
        assert each.get("type") == "cloze"
        text, fields = each.findtext("questiontext/text"), []
        while found := FIELD.search(text):
            fields.append(_field(found))
            text = text.replace(found[0], f"{{#{len(fields)}}}", 1)
        assert re.findall(r"\{#(\d+)\}", text) == [str(n + 1) for n in range(len(fields))]
        files = {
            tag: {x.get("name"): b64decode(x.text) for x in each.findall(f"{tag}/file")}
            for tag in ("questiontext", "generalfeedback")
        }
        name, feedback = _as_text(each.findtext("name/text")), each.findtext("generalfeedback/text")
        questions.append(Question(category, name, text, fields, feedback, files))
    return questions


def _as_text(name):
    assert len(name) <= 255
    return re.sub(r"<[^\s][^>]*>?", "", name).strip()


def _field(found):
    answers, rest = [], found[3]
    while option := re.search(f"~?{OPTION}", rest, re.DOTALL):
        fraction = 1 if option[1] == "=" else int((option[1] or "0").strip("%")) / 100
        answer = Answer(_decoded(option[2]), fraction, _decoded(option[3] or ""))
        if found[2] == "NUMERICAL":
            answer.text, tolerance = re.fullmatch(f"({NUMBER}):({NUMBER})", option[2]).groups()
            answer.tolerance = float(tolerance)
        answers.append(answer)
        rest = rest.split(option[0], 1)[1]
    # Otherwise the import stops.
    assert any(each.fraction == 1 for each in answers)
    assert found[2] == "NUMERICAL" or len(answers) >= 2
    return Field(int(found[1] or 1), found[2], answers)


def _decoded(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")
