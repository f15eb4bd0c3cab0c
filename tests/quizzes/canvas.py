"""Reads and marks a QTI 1.2 package by Canvas's rules, with none of dashpot's code.

The rules are those of Canvas's qti_exporter plugin and of its quiz_question models.
"""

import re
import zipfile
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from xml.etree import ElementTree

QTI = "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}"
LONGEST_TEXT = 16_384
# The grammar of QTI 1.2, narrowed to the elements that Canvas reads: each one's children, as a
# pattern, and the attributes that it must have. Canvas itself adds `points_per_item`.
TESTS = "((varequal|vargte|varlte|and|not|other) )"
GRAMMAR = {
    "questestinterop": ("assessment ", ""),
    "assessment": ("(section )+", "ident"),
    "section": ("(selection_ordering )?((item|section) )*", "ident"),
    "selection_ordering": ("(selection )*", ""),
    "selection": ("(selection_number )?(selection_extension )?", ""),
    "selection_extension": ("points_per_item ", ""),
    "item": ("(itemmetadata )?(presentation )?(resprocessing )*(itemfeedback )*", "ident"),
    "itemmetadata": ("(qtimetadata )*", ""),
    "qtimetadata": ("(qtimetadatafield )+", ""),
    "qtimetadatafield": ("fieldlabel fieldentry ", ""),
    "presentation": ("((material|response_lid|response_str) )+", ""),
    "material": ("(mattext )+", ""),
    "response_lid": ("render_choice ", "ident"),
    "response_str": ("render_fib ", "ident"),
    "render_choice": ("(response_label )*", ""),
    "render_fib": ("(response_label )*", ""),
    "response_label": ("(material )*", "ident"),
    "resprocessing": ("outcomes (respcondition )+", ""),
    "outcomes": ("(decvar )+", ""),
    "respcondition": ("conditionvar (setvar )*(displayfeedback )*", ""),
    "conditionvar": (f"{TESTS}+", ""),
    "and": (f"{TESTS}+", ""),
    "not": (TESTS, ""),
    "itemfeedback": ("(flow_mat )+", "ident"),
    "flow_mat": ("(material )+", ""),
    "displayfeedback": ("", "linkrefid"),
    **dict.fromkeys(("varequal", "vargte", "varlte"), ("", "respident")),
    **dict.fromkeys(("selection_number", "points_per_item", "fieldlabel", "fieldentry"), ("", "")),
    **dict.fromkeys(("mattext", "decvar", "setvar", "other"), ("", "")),
}


@dataclass
class Item:
    kind: str
    points: float
    text: str
    options: list[str]
    right: set[int]  # the places of the options that score
    comments: list[str]  # on each option
    ranges: list[tuple[Decimal, Decimal]]
    solution: str

    def mark(self, response):
        """The share for a typed text, for the place of an option, or for a set of such places."""
        if self.kind == "multiple_choice_question":
            return float(response in self.right)
        if self.kind == "multiple_answers_question":
            return max(len(response & self.right) - len(response - self.right), 0) / len(self.right)
        try:
            number = Decimal(str(response))
        except InvalidOperation:
            number = Decimal(0)
        return float(any(low <= number <= high for low, high in self.ranges))


@dataclass
class Group:
    title: str
    points: float
    items: list[Item]


@dataclass
class Quiz:
    title: str
    groups: list[Group]
    pictures: dict[str, bytes]


def read(path):
    with zipfile.ZipFile(path) as archive:
        resources = ElementTree.fromstring(archive.read("imsmanifest.xml")).findall(
            ".//{*}resource"
        )
        files = [(x.get("type"), x.find("{*}file").get("href")) for x in resources]
        assert {"imsmanifest.xml", *(name for _, name in files)} == set(archive.namelist())
        (quiz,) = (archive.read(name) for kind, name in files if kind == "imsqti_xmlv1p2")
        pictures = {name: archive.read(name) for kind, name in files if kind == "webcontent"}
    root = ElementTree.fromstring(quiz)
    for each in root.iter():
        assert each.tag.startswith(QTI)
        each.tag = each.tag.removeprefix(QTI)
    check_grammar(root)
    groups = [_group(each) for each in root.findall("assessment/section/section")]
    return Quiz(root.find("assessment").get("title"), groups, pictures)


def check_grammar(root):
    for each in root.iter():
        children, attribute = GRAMMAR[each.tag]
        assert re.fullmatch(children, "".join(f"{child.tag} " for child in each)), each.tag
        assert not attribute or each.get(attribute), each.tag
    idents = [x.get("ident") for x in root.iter() if x.tag in ("assessment", "section", "item")]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[A-Za-z]\w*", each, re.ASCII) for each in idents)


def _group(section):
    assert section.findtext(".//selection_number") == "1"
    points = float(section.findtext(".//points_per_item"))
    return Group(section.attrib["title"], points, [_item(each) for each in section.findall("item")])


def _item(item):
    facts = {x[0].text: x[1].text for x in item.iter("qtimetadatafield")}
    text = item.findtext("presentation/material/mattext")
    assert len(text) <= LONGEST_TEXT
    labels = {x.get("ident"): x.findtext(".//mattext") for x in item.findall(".//render_choice/*")}
    feedback = {x.get("ident"): x.findtext(".//mattext") for x in item.iter("itemfeedback")}
    right, comments, ranges = set(), dict.fromkeys(labels, ""), []
    for condition in item.iter("respcondition"):
        test, shown = condition.find("conditionvar"), condition.find("displayfeedback")
        chosen = [each.text for each in (*test.findall("varequal"), *test.findall("and/varequal"))]
        if shown is not None:
            comments |= dict.fromkeys(chosen, feedback[shown.get("linkrefid")])
        if test.find("vargte") is not None:  # it scores in full, whatever it sets
            ranges.append((Decimal(test.findtext("vargte")), Decimal(test.findtext("varlte"))))
        elif float(condition.findtext("setvar", "0")) > 0:
            right |= {list(labels).index(each) for each in chosen}
    kind, points = facts["question_type"], float(facts["points_possible"])
    options, solution = list(labels.values()), feedback["general_fb"]
    return Item(kind, points, text, options, right, list(comments.values()), ranges, solution)
