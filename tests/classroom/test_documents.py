"""Word, rich text, OpenDocument and web pages are read as shown, and nothing is dropped."""

import io
import zipfile

import pytest

from dashpot.classroom.formats.spans import PICTURE
from dashpot.classroom.intake.documents import document_of, sheet_of
from dashpot.classroom.intake.hand_in import Unreadable
from dashpot.grader import check
from tests.classroom.course import DATA, ONE, hand_in, statuses, unmatched, zip_of
from tests.classroom.test_answer_files import NAMESPACES, words

LABELS = {f"{number}{letter}" for number in "12345" for letter in "abc"}
RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


def zipped(files):
    return zip_of(io.BytesIO(), files).getvalue()


def docx(body, name="document", **parts):
    files = {name: f"<w:body>{body}</w:body>", **parts}
    xml = {f"word/{n}.xml": f"<w:root {NAMESPACES}>{text}</w:root>" for n, text in files.items()}
    return zipped({"[Content_Types].xml": "", **xml})


def paragraph(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def rtf(body):
    fonts = (
        r"{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fcharset161 A;}}"
    )
    return (r"{\rtf1\ansi\ansicpg1252\deff0" + fonts + body + "}").encode()


def shown(data, name="a"):
    return document_of(data, name).body.strip()


def sheet(data):
    return sheet_of(document_of(data, "a"), LABELS)


@pytest.mark.parametrize("ending", ["docx", "odt", "rtf"])
def test_a_document_saved_by_libreoffice_gives_what_it_shows(ending):
    read = sheet((DATA / f"saved/sheet.{ending}").read_bytes())
    answers = {answer.label: answer.text for answer in read.answers}

    assert read.student == "00123"
    equation = answers.pop("5a")
    assert (
        check(equation, "m*x_1'' + b*x_1' = -sqrt(k)*x_1", "equation", "m,b,k", "x_1").credit == 1
    )
    assert answers == {
        "1a": "k_{1}L^{2}θ",
        "1b": "23×10^{-1} s",
        "1c": "2.5 m",
        "2a": "5 N",
        "2b": "x = 1\ny = 2",
        "3a": "6 kg",
        "3b": "7 kg",
        "4a": "8 J",
        "4b": "9 J",
        "4c": f"10 J{PICTURE}",
        "5b": PICTURE,
    }
    assert sorted(read.remarks) == [
        "a comment was not graded: 'check this'",
        "a footnote was not graded: 'or 2.4 s'",
        "hidden text was not graded: '8'",
    ]


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (words("10") + words("-", RAISED) + words("12", RAISED), "10^{-12}"),
        (words("10") + words("-1 ", '<w:position w:val="8"/>') + words("s"), "10^{-1} s"),
        (words("k") + words("1", '<w:position w:val="-3pt"/>'), "k_{1}"),
        (words("2") + words(".5", '<w:position w:val="1"/>'), "2.5"),
        (words("1a: 5", '<w:position w:val="4"/>'), "1a: 5"),
        (words("x") + words("1", LOWERED) + words("''", RAISED), "x_{1}''"),
        (words("30") + words("o", RAISED), "30°"),
        (words("the 2") + words("nd", RAISED), "the 2nd"),
        (words("1") + words("2", "<w:dstrike/>") + words("3", '<w:strike w:val="0"/>'), "13"),
        (f"<w:moveFrom>{words('a')}</w:moveFrom><w:ins>{words('b')}</w:ins>", "b"),
        (words("2pw", '<w:rFonts w:ascii="Symbol"/>'), "2πω"),
        ('<w:r><w:sym w:font="Symbol" w:char="F071"/></w:r>', "θ"),
        ('<w:r><w:sym w:font="MT Extra" w:char="F026"/></w:r>', PICTURE),
        (r"<w:r><w:instrText>EQ \f(1,2)</w:instrText></w:r>", rf"EQ \f(1,2){PICTURE}"),
        ("<w:r><w:drawing/></w:r>" + words("1a: 5"), f"1a: 5{PICTURE}"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{words('Click here')}</w:sdt>", ""),
    ],
)
def test_words_runs(runs, text):
    assert shown(docx(paragraph(runs))) == text


def test_a_deleted_paragraph_mark_joins_its_lines_and_a_deleted_row_is_gone():
    joined = paragraph(words("1a: 2"), settings="<w:rPr><w:del/></w:rPr>") + paragraph(words("5"))
    row = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(words('1b: 9'))}</w:tc></w:tr>"

    assert shown(docx(f"{joined}<w:tbl>{row}</w:tbl>")) == "1a: 25"


def test_nested_lists_are_numbered_as_word_shows_them():
    def level(at, style, text):
        settings = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{at}">{settings}</w:lvl>'

    def item(at, text, name=1):
        listed = f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="{name}"/></w:numPr>'
        return paragraph(words(text), settings=listed)

    levels = level(0, "decimal", "%1.") + level(1, "lowerLetter", "%1%2)") + level(2, "bullet", "o")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{name}"><w:abstractNumId w:val="0"/>{more}</w:num>'
        for name, more in ((1, ""), (2, restart))
    )
    items = [(0, "A"), (1, "B"), (2, "C"), (1, "D"), (0, "E"), (1, "F"), (0, "G", 2), (1, "H", 2)]

    text = shown(docx("".join(item(*each) for each in items), numbering=numbering))

    assert text == "1. A\n1a) B\nC\n1b) D\n2. E\n2a) F\n5. G\n5a) H"


def m(tag, *inside, **settings):
    """An element of Word's equation editor. Text becomes a run."""
    own = "".join(f'<m:{name} m:val="{value}"/>' for name, value in settings.items())
    pieces = (each if each[:1] == "<" else f"<m:r><m:t>{each}</m:t></m:r>" for each in inside)
    return f"<m:{tag}><m:{tag}Pr>{own}</m:{tag}Pr>{''.join(pieces)}</m:{tag}>"


def power(base, exponent):
    return m("sSup", m("e", base), m("sup", exponent))


def over(top, bottom):
    return m("f", m("num", top), m("den", bottom))


def sine(argument):
    return m("func", m("fName", "sin"), m("e", argument))


MATRIX = m("m", m("mr", m("e", "0"), m("e", "1")), m("mr", m("e", "-k"), m("e", "k - b")))
ARRAY = m("eqArr", m("e", "x'&amp;=k#(1)"), m("e", "y'&amp;=b"))
EQUATIONS = [
    (over(power("d", "2") + m("e", "x"), power("dt", "2")), "x''", "expression"),
    (over("ⅆx", "ⅆt"), "x'", "expression"),
    (m("acc", m("e", "x"), chr="\u0308"), "x''", "expression"),
    (m("limUpp", m("e", "x"), m("lim", ".")), "x'", "expression"),
    (power(over("k", "b"), "2"), "k^2/b^2", "expression"),
    (m("rad", m("deg", "3"), m("e", "k")), "k^(1/3)", "expression"),
    (m("rad", m("deg", "3"), m("e", "k"), degHide="1"), "sqrt(k)", "expression"),
    (sine("kt"), "sin(k*t)", "expression"),
    (sine("x-k"), "sin(x) - k", "expression"),
    (m("d", m("e", "x"), begChr="|", endChr="|"), "abs(x)", "expression"),
    (m("d", m("e", MATRIX), begChr="[", endChr="]"), "[[0, 1], [-k, k - b]]", "matrix"),
    (m("d", m("e", MATRIX)), "[[0, 1], [-k, k - b]]", "matrix"),
    (MATRIX, "[[0, 1], [-k, k - b]]", "matrix"),
    (m("d", m("e", m("eqArr", m("e", "0"), m("e", "k")))), "[[0], [k]]", "matrix"),
    (m("d", m("e", ARRAY), begChr="{", endChr=""), "x' = k; y' = b", "system"),
    ("k" + f"<w:del>{m('e', '9')}</w:del>", "k", "expression"),
]


@pytest.mark.parametrize(("equation", "key", "kind"), EQUATIONS, ids=[e[1] for e in EQUATIONS])
def test_words_equations_mean_what_they_show(equation, key, kind):
    first, bracket, rest = equation.partition("<")
    text = shown(docx(paragraph(m("oMath", *filter(None, (first, bracket + rest))))))

    assert check(text, key, kind, "k,b", "x,y").status == "correct", text


def test_a_sum_keeps_its_sign_and_an_unknown_accent_is_marked():
    total = m("nary", m("sub", "i"), m("e", "F"), chr="∑")

    assert shown(docx(paragraph(m("oMath", total)))) == "∑_{i} F"
    assert PICTURE in shown(docx(paragraph(m("oMath", m("bar", m("e", "x"))))))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"10{\super -1} s", "10^{-1} s"),
        (r"10\up6 -1\up0  k\sub 1\nosupersub x", "10^{-1} k_{1}x"),
        (r"{\deleted 9\par }2{\strike 3}\strike0 4", "24"),
        (r"{\f1 q\'b4}{\f2\'e8}\'b5", "θ×θµ"),
        (r"\uc2\u952\'3f\'3fx\uc0\u8722 1", "θx−1"),
        (r"\u-10187?\u-9115?", "𝑥"),
        (r'{\field{\*\fldinst SYMBOL 119 \\f "Symbol" \\s 12}{\fldrslt\f1 }}', "ω"),
        (r"{\listtext\f1\'b7\tab}a\par{\listtext 2a)\tab}b", "a\n2a) b"),
        (r"\intbl 1a\cell x\par y\cell\row\pard 1b: 2", "1a\tx\ny\n1b: 2"),
        (r"1a: {{\NeXTGraphic a.png}}", f"1a: {PICTURE}"),
        (
            r"{\mmath{\*\moMath{\mf{\mnum{\mr k}}{\mden{\mr m}}}}{\mmathPict{\pict 0}}}",
            r"\frac{k}{m}",
        ),
    ],
)
def test_rich_text(source, text):
    assert shown(rtf(source)) == text


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ('<p>10<span style="vertical-align: super">-1</span>', "10^{-1}"),
        ("<style>.c1{vertical-align:sub}</style><p>k<span class=c1>1</span>", "k_{1}"),
        ('<p>2<span style="text-decoration: line-through">9</span>', "2"),
        ('<p>2<font face="Symbol">p</font>', "2π"),
        ("<p>Problem 2<ol type=a><li><p>x<li>\ny</ol>", "Problem 2\na. x\nb. y"),
        ("<p><table><tr><td><p>1a<td><p>x<tr><td>1b<td>y</table>", "1a\tx\n1b\ty"),
        ("<p><math><mfrac><mi>k</mi><mi>m</mi></mfrac></math>", r"\frac{k}{m}"),
        ('<p>5 m<a href="#note"><sup>2</sup></a>', f"5 m{PICTURE}^{{2}}"),
    ],
)
def test_a_web_page(page, text):
    assert shown(page.encode()) == text


def test_a_header_never_runs_on_into_an_answer_and_a_picture_under_no_label_is_named():
    body = paragraph("<w:r><w:drawing/></w:r>") + paragraph(words("1a: 5"))
    footers = {"footer1": paragraph(words("Sample One\t2")), "footer2": paragraph(words("1b: 6"))}

    read = sheet(docx(body, name="document2", **footers))

    assert [(answer.label, answer.text) for answer in read.answers] == [("1a", "5"), ("1b", "6")]
    assert any("picture" in remark for remark in read.remarks)


def test_a_header_that_names_another_student_is_pointed_out():
    header = paragraph(words("student: 00456"))

    read = sheet(docx(paragraph(words("student: 00123")), header1=header))

    assert read.student == "00123" and "00456" in read.remarks[0]


def test_a_text_box_with_no_label_awaits_review_with_its_text(run):
    box = r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 202}}{\shptxt 10 rad/s\par}}}"

    student = hand_in(run, {f"{ONE}.rtf": rtf(rf"1a: -k x m{{\up8 -1}}\par 2a: {box}")})[ONE]

    assert statuses(student) == ["correct", "review"]
    assert "10 rad/s" in student.parts[1].answer


def test_a_comment_reaches_the_instructor(run):
    comment = f"<w:comment>{paragraph(words('2a is 10 rad/s'))}</w:comment>"

    hand_in(run, {f"{ONE}.docx": docx(paragraph(words("1a: -k x/m")), comments=comment)})

    assert "2a is 10 rad/s" in (run / "graded/gradebook.csv").read_text("utf-8")


def bzipped():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("word/document.xml", "<a/>")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("a.odt", lambda: zipped({"content.xml": "<a/>" * 2_000_000}), "5 MB"),
        ("a.docx", lambda: docx("", footer1=" " * 3_000_000, footer2=" " * 3_000_000), "5 MB"),
        (
            "a.odt",
            lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}),
            "ordinary",
        ),
        ("a.docx", bzipped, "unusual method"),
        ("a.rtf", lambda: rtf(" " * 6_000_000), "5 MB"),
        ("a.rtf", lambda: rtf("1a: 2.696")[:-3], "cut short"),
        ("a.rtf", lambda: rtf("{" * 100_000), "damaged"),
        ("a.rtf", lambda: rtf("{}" * 2_000_000), "300,000"),
        ("a.html", lambda: b"<b>" * 100_000, "nested"),
    ],
)
def test_a_document_past_a_limit_or_damaged_is_refused(name, make, said):
    with pytest.raises(Unreadable, match=said):
        document_of(make(), name)


def test_an_opendocument_text_is_graded_under_any_name(run):
    student = hand_in(run, {"homework": (DATA / "saved/sheet.odt").read_bytes()})[ONE]

    assert student.parts[1].answer.startswith("5 N") and unmatched(run) == {}
