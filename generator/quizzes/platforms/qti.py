"""Packs groups of questions as QTI 1.2, in the shapes that Canvas itself writes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from xml.etree.ElementTree import Element

from dashpot.documents.xml import element, xml_bytes
from dashpot.generator.quizzes.pictures import Pictures
from dashpot.record.archives import zip_bytes

PICTURES = "images"
LONGEST_TITLE = 200  # characters: Canvas takes 255
QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
SETTINGS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
RESPONSE = "response1"


@dataclass(frozen=True)
class Answer:
    html: str
    is_right: bool
    feedback: str


@dataclass(frozen=True)
class Item:
    """A question, in HTML. It has either ranges or answers."""

    text: str
    solution: str
    ranges: tuple[tuple[float, float], ...] = ()  # Canvas gives full marks to each that is listed
    answers: tuple[Answer, ...] = ()
    takes_several: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    points: float
    items: tuple[Item, ...]


def package(title: str, groups: Sequence[Group], pictures: Pictures) -> bytes:
    # An import replaces what has the same ident, so each different export has idents of its own.
    content = repr((title, groups))
    ident, title = f"dashpot_{sha256(content.encode()).hexdigest()[:12]}", title[:LONGEST_TITLE]
    sections = (_group(each, f"{ident}_g{n}") for n, each in enumerate(groups, start=1))
    root = element("section", *sections, ident="root_section")
    assessment = element("assessment", root, ident=ident, title=title)
    quiz = element("questestinterop", assessment, xmlns=QTI)
    settings = element(
        "quiz",
        element("title", title),
        element("shuffle_answers", "false"),  # an author's options are lettered
        element("quiz_type", "assignment"),
        element("points_possible", _number(sum(each.points for each in groups))),
        element("available", "false"),
        identifier=ident,
        xmlns=SETTINGS,
    )
    documents = {f"{ident}/{ident}.xml": quiz, f"{ident}/assessment_meta.xml": settings}
    files = {path: xml_bytes(each) for path, each in documents.items()}
    files |= {f"{PICTURES}/{name}": data for name, data in pictures.files_in(content).items()}
    return zip_bytes({"imsmanifest.xml": xml_bytes(_manifest(ident, [*files])), **files})


def _manifest(ident: str, paths: Sequence[str]) -> Element:
    def resource(path: str, identifier: str, type: str) -> Element:
        file = element("file", href=path)
        return element("resource", file, identifier=identifier, type=type, href=path)

    quiz = resource(paths[0], ident, "imsqti_xmlv1p2")
    quiz.append(element("dependency", identifierref=f"{ident}_settings"))
    settings = resource(paths[1], f"{ident}_settings", SETTINGS_TYPE)
    pictures = (resource(path, f"{ident}_p{n}", "webcontent") for n, path in enumerate(paths[2:]))
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", quiz, settings, *pictures),
        identifier=f"{ident}_manifest",
        xmlns=MANIFEST,
    )


def _group(group: Group, ident: str) -> Element:
    worth = element("selection_extension", element("points_per_item", _number(group.points)))
    draw = element("selection", element("selection_number", "1"), worth)
    title = group.title[:LONGEST_TITLE]
    items = (
        _item(each, f"{ident}_v{n}", f"{title}, variant {n}", group.points)
        for n, each in enumerate(group.items, start=1)
    )
    return element("section", element("selection_ordering", draw), *items, ident=ident, title=title)


def _item(item: Item, ident: str, title: str, points: float) -> Element:
    kind = "multiple_answers" if item.takes_several else "multiple_choice"
    facts = {
        "question_type": f"{kind if item.answers else 'numerical'}_question",
        "points_possible": _number(points),
    }
    fields = (
        element("qtimetadatafield", element("fieldlabel", name), element("fieldentry", value))
        for name, value in facts.items()
    )
    answers = {f"{ident}_a{n}": each for n, each in enumerate(item.answers, start=1)}
    feedback = {"general_fb": item.solution}
    feedback |= {f"{name}_fb": each.feedback for name, each in answers.items() if each.feedback}
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _material(item.text), _response(item, answers)),
        element("resprocessing", element("outcomes", score), *_conditions(item, answers)),
        *(
            element("itemfeedback", element("flow_mat", _material(html)), ident=name)
            for name, html in feedback.items()
        ),
        ident=ident,
        title=title,
    )


def _response(item: Item, answers: dict[str, Answer]) -> Element:
    if not answers:
        box = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
        return element("response_str", box, ident=RESPONSE, rcardinality="Single")
    labels = (element("response_label", _material(x.html), ident=n) for n, x in answers.items())
    count = "Multiple" if item.takes_several else "Single"
    buttons = element("render_choice", *labels)
    return element("response_lid", buttons, ident=RESPONSE, rcardinality=count)


def _conditions(item: Item, answers: dict[str, Answer]) -> Iterator[Element]:
    def test(tag: str, value: str) -> Element:
        return element(tag, value, respident=RESPONSE)

    def showing(name: str, when: Element) -> Element:
        shown = element("displayfeedback", feedbacktype="Response", linkrefid=name)
        return element("respcondition", element("conditionvar", when), shown, **{"continue": "Yes"})

    def scoring(*tests: Element) -> Element:
        full = element("setvar", "100", action="Set", varname="SCORE")
        return element("respcondition", element("conditionvar", *tests), full, **{"continue": "No"})

    yield showing("general_fb", element("other"))
    for name in (name for name, each in answers.items() if each.feedback):
        yield showing(f"{name}_fb", test("varequal", name))
    for low, high in item.ranges:
        yield scoring(test("vargte", _number(low)), test("varlte", _number(high)))
    if item.takes_several:
        ticks = ((test("varequal", name), each.is_right) for name, each in answers.items())
        yield scoring(element("and", *(x if on else element("not", x) for x, on in ticks)))
    elif answers:
        yield scoring(*(test("varequal", name) for name, each in answers.items() if each.is_right))


def _material(html: str) -> Element:
    return element("material", element("mattext", f"<div>{html}</div>", texttype="text/html"))


def _number(value: float) -> str:
    return f"{value:.12g}"
