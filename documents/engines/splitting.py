"""Splits the PDF of a pdfTeX batch into documents whose bytes do not depend on each other.

pdfTeX numbers fonts and pictures across the run, and embeds every glyph that any page uses. So
resources are renamed in order of use, and each font is cut down to the document's own glyphs.
"""

import re
from hashlib import sha256
from string import ascii_uppercase

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from dashpot.documents.engines.type1 import Type1Font

OPERANDS = re.compile(
    rb"\((?P<text>(?:\\.|[^\\()])*)\)|(?P<font>/F\d+(?:[+-]\d+)?)(?= [\d.]+ Tf)"
    rb"|(?P<picture>/(?:Im|Fm)\d+)(?= Do)"
)
ESCAPE = re.compile(rb"\\([0-7]{3}|.)")


class Splitter:
    def __init__(self, batch: pikepdf.Pdf) -> None:
        self.batch = batch
        self.all_pages = list(batch.pages)
        self.programs: dict[tuple[int, int], Type1Font] = {}

    def pages(self, start: int, end: int) -> pikepdf.Pdf:
        """These pages as a PDF of their own. Save it before the batch is closed."""
        pages = self.all_pages[start:end]
        fonts: dict[bytes, tuple[Object, set[int]]] = {}
        pictures: dict[bytes, Object] = {}
        contents = [_renamed(page, fonts, pictures) for page in pages]
        own_fonts = self.cut_fonts(list(fonts.values()))
        for page, content in zip(pages, contents, strict=True):
            others = {
                key: value
                for key, value in page.obj.Resources.items()
                if key not in ("/Font", "/XObject", "/ProcSet")
            }
            resources = Dictionary(others)
            resources.Font = Dictionary({f"/F{at}": font for at, font in enumerate(own_fonts)})
            resources.XObject = Dictionary({f"/X{n}": x for n, x in enumerate(pictures.values())})
            page.obj.Resources = resources
            page.obj.Contents = self.batch.make_stream(content)
        single = pikepdf.new()
        single.pages.extend(pages)
        return single

    def cut_fonts(self, fonts: list[tuple[Object, set[int]]]) -> list[Object]:
        """Subsets the fonts. Several sizes and encodings may share one font program."""
        glyphs: dict[tuple[int, int], set[str]] = {}
        encodings = [self.encoding(font, codes) for font, codes in fonts]
        for (font, _), encoding in zip(fonts, encodings, strict=True):
            if encoding:
                glyphs.setdefault(font.FontDescriptor.objgen, set()).update(encoding.values())
        descriptors = {
            key: self.cut_program(key, frozenset(names)) for key, names in glyphs.items()
        }
        return [
            self.cut_font(font, encoding, descriptors[font.FontDescriptor.objgen])
            if encoding
            else font
            for (font, _), encoding in zip(fonts, encodings, strict=True)
        ]

    def encoding(self, font: Object, codes: set[int]) -> dict[int, str]:
        """The glyph of each code that is used; empty for a font that is not Type 1."""
        descriptor = font.get("/FontDescriptor")
        if descriptor is None or "/FontFile" not in descriptor:
            return {}
        if descriptor.objgen not in self.programs:
            file = descriptor.FontFile
            lengths = int(file.Length1), int(file.Length2)
            self.programs[descriptor.objgen] = Type1Font(file.read_bytes(), *lengths)
        names = dict(self.programs[descriptor.objgen].encoding)
        code = 0
        for item in font.get("/Encoding", Dictionary()).get("/Differences", ()):
            if isinstance(item, int):
                code = item
            else:
                names[code] = str(item)[1:]
                code += 1
        return {code: names[code] for code in sorted(codes) if code in names}

    def cut_program(self, key: tuple[int, int], glyphs: frozenset[str]) -> Object:
        original = self.batch.get_object(key)
        digest = sha256(" ".join(sorted(glyphs)).encode()).digest()
        tag = "".join(ascii_uppercase[byte % 26] for byte in digest[:6])
        name = f"{tag}+{str(original.FontName)[1:].rpartition('+')[2]}"
        clear, secret = self.programs[key].subset(name, glyphs)
        descriptor = Dictionary({k: v for k, v in original.items() if k != "/CharSet"})
        descriptor.FontName = Name(f"/{name}")
        descriptor.FontFile = self.batch.make_stream(
            clear + secret, Length1=len(clear), Length2=len(secret), Length3=0
        )
        return self.batch.make_indirect(descriptor)

    def cut_font(self, font: Object, encoding: dict[int, str], descriptor: Object) -> Object:
        first, last = min(encoding), max(encoding)
        widths, offset = list(font.Widths), int(font.FirstChar)
        cut = Dictionary(dict(font.items()))
        cut.BaseFont, cut.FontDescriptor = descriptor.FontName, descriptor
        cut.FirstChar, cut.LastChar = first, last
        cut.Widths = Array(
            [widths[n - offset] if n in encoding else 0 for n in range(first, last + 1)]
        )
        differences = [item for code, name in encoding.items() for item in (code, Name(f"/{name}"))]
        cut.Encoding = Dictionary(Type=Name.Encoding, Differences=differences)
        return self.batch.make_indirect(cut)


def _renamed(
    page: pikepdf.Page, fonts: dict[bytes, tuple[Object, set[int]]], pictures: dict[bytes, Object]
) -> bytes:
    """The page's content, with its fonts and pictures numbered as they are first met."""
    codes: set[int] = set()

    def rename(found: re.Match[bytes]) -> bytes:
        nonlocal codes
        if (text := found["text"]) is not None:
            codes.update(ESCAPE.sub(_unescaped, text) if b"\\" in text else text)
            return found[0]
        if name := found["font"]:
            if name not in fonts:
                fonts[name] = (page.obj.Resources.Font[name.decode()], set())
            codes = fonts[name][1]
            return b"/F%d" % list(fonts).index(name)
        pictures.setdefault(found[0], page.obj.Resources.XObject[found[0].decode()])
        return b"/X%d" % list(pictures).index(found[0])

    return OPERANDS.sub(rename, page.obj.Contents.read_bytes())


def _unescaped(found: re.Match[bytes]) -> bytes:
    return bytes([int(found[1], 8)]) if len(found[1]) == 3 else found[1]
