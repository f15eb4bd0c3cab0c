"""Reads rich text (.rtf), which TextEdit saves by default, with its tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from dashpot.classroom import limits
from dashpot.classroom.formats.equations import word_equation
from dashpot.classroom.formats.layout import floating, list_number, table_text
from dashpot.classroom.formats.spans import PICTURE, SYMBOL_FONTS, Document, Look, Span
from dashpot.classroom.formats.word import LEAST_SHIFT, field_span
from dashpot.classroom.intake.hand_in import Unreadable

TOKEN = re.compile(
    r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}\n?)+)|\\(.)|([{}])|([^\\{}\n]+)", re.S
)
DEEPEST = 100
CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘",
    "rquote": "’", "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ",
    "qmspace": " ", "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
PARAGRAPH_ENDS = ("par", "\n", "sect", "page", "nestrow")
UNSEEN = (
    "fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "nonshppict",
    "shprslt", "nonesttables", "mmathPict", "pntxta", "pntxtb", "xe", "tc",
)  # fmt: skip
PICTURES = ("pict", "shppict", "object", "NeXTGraphic")
NOTES = {"footnote": "a footnote", "annotation": "a comment"}
CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip


class Word(NamedTuple):
    name: str
    number: int | None = None


Group: TypeAlias = "list[Word | str | bytes | Group]"


@dataclass(frozen=True)
class State:
    """What a group inherits from the one around it."""

    look: Look
    code_page: str
    is_deleted: bool = False


def read_rtf(source: str) -> Document:
    tree = parse(source)
    reader = _Reader(tree)
    reader.document.body = reader.story(tree, reader.plain)
    return reader.document


def parse(source: str) -> Group:
    """The file's nested groups. The stand-ins that follow each Unicode character are left out."""
    stack: list[Group] = [[]]
    stand_ins, to_skip = [1], 0
    codes = 0
    for token in TOKEN.finditer(source):
        name, number, coded, sign, brace, text = token.groups()
        codes += not text
        if codes > limits.RTF_CODES:
            raise Unreadable(f"it has more than the limit of {limits.RTF_CODES:,} formatting codes")
        skipped, to_skip = to_skip, 0
        if brace == "{":
            stack.append([])
            stack[-2].append(stack[-1])
            stand_ins.append(stand_ins[-1])
            if len(stack) > DEEPEST:
                break
        elif brace:
            stand_ins.pop()
            group = stack.pop()
            if len(stack) == 1:
                return group
        elif name == "uc":
            stand_ins[-1] = max(0, int(number or 0))
        elif name == "u" and number:
            stack[-1].append(chr(int(number) % 0x10000))
            to_skip = stand_ins[-1]
        elif name or sign:
            stack[-1].append(Word(name or sign, int(number) if number else None))
        else:
            content = text or bytes.fromhex(re.sub(r"[\\'\n]", "", coded))
            stack[-1].append(content[skipped:])
            to_skip = max(0, skipped - len(content))
    raise Unreadable("it is rich text that is cut short or damaged")


def name_of(group: Group) -> str:
    """The control word that says what a group is."""
    names = [item.name if isinstance(item, Word) else "" for item in group[:2]]
    return next((name for name in names if name != "*"), "")


def groups_named(group: Group, name: str) -> Iterator[Group]:
    for item in group:
        if isinstance(item, list):
            yield from [item] if name_of(item) == name else groups_named(item, name)


def flat(group: Group) -> Iterator[Word | str | bytes]:
    for item in group:
        if not isinstance(item, list):
            yield item
        elif item[:1] != [Word("*")]:
            yield from flat(item)


def literal(group: Group) -> str:
    """A group's characters, without formatting."""
    pieces = (CHARACTERS.get(i.name, "") if isinstance(i, Word) else i for i in flat(group))
    return whole("".join(p if isinstance(p, str) else p.decode("latin-1") for p in pieces))


def whole(text: str) -> str:
    """Joins the halves in which characters such as 𝑥 are written, and drops control codes."""
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\0-\x08]", "", joined).replace("\ufffd", PICTURE)


class _Reader:
    def __init__(self, tree: Group) -> None:
        self.document = Document()
        settings = {item.name: item.number for item in tree if isinstance(item, Word)}
        usual = "mac_roman" if "mac" in settings else "cp1252"
        page = settings.get("ansicpg") or 0
        self.usual = "mac_roman" if page == 10000 else f"cp{page}" if page else usual
        self.fonts: dict[int | None, tuple[str, str]] = {}
        number, charset = None, None
        for item in (each for table in groups_named(tree, "fonttbl") for each in flat(table)):
            if isinstance(item, Word):
                number, charset = (item.number, None) if item.name == "f" else (number, charset)
                charset = item.number if item.name == "fcharset" else charset
            elif number not in self.fonts:
                name = item.strip(" ;") if isinstance(item, str) else ""
                is_symbols = charset == 2 or name.lower() in SYMBOL_FONTS
                code_page = "latin-1" if is_symbols else CODE_PAGES.get(charset or 0, self.usual)
                self.fonts[number] = name, code_page
        self.plain = State(Look(), self.usual)
        self.plain = self.changed(self.plain, Word("f", settings.get("deff")))
        self.in_table = False

    def changed(self, state: State, word: Word) -> State:
        look, is_on = state.look, word.number != 0
        match word.name:
            case "plain":
                return self.plain
            case "f":
                font, code_page = self.fonts.get(word.number, ("", self.usual))
                return replace(state, look=replace(look, font=font), code_page=code_page)
            case "deleted" | "mvfrom":
                return replace(state, is_deleted=is_on)
            case "super" | "sub" | "nosupersub":
                look = replace(look, height={"super": 1, "sub": -1}.get(word.name, 0) * is_on)
            case "up" | "dn":
                shift = (6 if word.number is None else word.number) * (
                    1 if word.name == "up" else -1
                )
                look = replace(look, height=(shift >= LEAST_SHIFT) - (shift <= -LEAST_SHIFT))
            case "strike" | "striked":
                look = replace(look, struck=is_on)
            case "v":
                look = replace(look, hidden=is_on)
            case _:
                return state
        return replace(state, look=look)

    def story(self, group: Group, state: State) -> str:
        """A run of paragraphs and tables: the body, a header, a note or a text box."""
        outer, self.in_table = self.in_table, False
        blocks: list[str] = []
        rows: list[list[str]] = []
        row: list[str] = []
        cell: list[str] = []
        spans: list[Span] = []
        number = ""
        for item in chain(self.events(group, state), [Word("end")]):
            if isinstance(item, Span):
                spans.append(item)
            elif isinstance(item, str):
                number = item
            elif item.name == "row":
                rows.append(row)
                row = []
            else:
                text = self.document.written(spans)
                text = list_number(number) + text
                spans, number = [], ""
                if item.name == "cell":
                    row.append("".join((*cell, text)))
                    cell = []
                elif item.name != "end" and self.in_table:
                    cell.append(f"{text}\n")
                else:
                    blocks += [table_text([*rows, row] if row else rows), *cell, text, "\n"]
                    rows, row, cell = [], [], []
        self.in_table = outer
        return "".join(blocks).removesuffix("\n")

    def events(self, group: Group, state: State) -> Iterator[Span | Word | str]:
        """A group's spans, the numbers of its lists, and the ends of paragraphs, cells and rows."""
        text = ""
        for item in (*group, Word("")):
            if isinstance(item, str):
                text += item
            elif isinstance(item, bytes):
                text += item.decode(state.code_page, "replace")
            elif isinstance(item, Word) and item.name in CHARACTERS:
                text += CHARACTERS[item.name]
            else:
                if text and not state.is_deleted:
                    yield Span(whole(text), state.look)
                text = ""
                if isinstance(item, list):
                    yield from self.group(item, state)
                elif (item.name in PARAGRAPH_ENDS and not state.is_deleted) or item.name in (
                    "cell",
                    "row",
                ):
                    yield item
                elif item.name == "nestcell":
                    yield Span("\t")
                elif item.name in ("pard", "intbl"):
                    self.in_table = item.name == "intbl"
                else:
                    state = self.changed(state, item)

    def group(self, group: Group, state: State) -> Iterator[Span | Word | str]:
        name, plain = name_of(group), Look(struck=state.is_deleted or state.look.struck)
        if name in PICTURES:
            yield Span(PICTURE, plain, is_drawing=True)
        elif name in ("listtext", "pntext"):
            yield literal(group).strip()
        elif name in NOTES:
            if not state.is_deleted:
                self.document.set_aside(NOTES[name], self.story(group, self.plain))
        elif re.fullmatch("(header|footer)[lrf]?", name):
            self.document.margins.append(self.story(group, self.plain))
        elif name in ("shp", "shpgrp", "do"):
            boxes = [*groups_named(group, "shptxt"), *groups_named(group, "dptxbxtext")]
            texts = [floating(self.document, self.story(box, self.plain)) for box in boxes]
            has_picture = not boxes or any(groups_named(group, "pict"))
            yield Span("".join(texts) + PICTURE * has_picture, plain, is_drawing=True)
        elif name == "fldinst":
            yield field_span(literal(group), replace(state.look, struck=plain.struck))
        elif name in ("moMath", "moMathPara"):
            equation = self.equation(group, Element("{m}e"), state)
            yield Span(word_equation(equation, lambda run: run.text or ""), plain)
        elif name == "nesttableprops":
            yield Span("\n")
        elif name not in UNSEEN and (group[:1] != [Word("*")] or name == "ud"):
            yield from self.events(group[-1:] if name == "upr" else group, state)

    def equation(self, group: Group, parent: Element, state: State) -> Element:
        """Adds an equation to `parent` as Word's XML, whose names RTF uses after an `m`."""
        name = name_of(group)
        if tag := re.fullmatch(r"m(\w+)", name):
            element = SubElement(parent, f"{{m}}{tag[1]}")
        else:
            element = parent  # the group only sets a font or the like
        if parent.tag.endswith("Pr") and tag:
            element.set("val", literal(group).strip())
        elif name == "mr":
            element.text = self.story(group, state)
        else:
            for item in group:
                if isinstance(item, list):
                    self.equation(item, element, state)
                elif isinstance(item, Word):
                    state = self.changed(state, item)
                elif item.strip():
                    SubElement(element, "{m}r").text = self.story([item], state)
        return parent
