"""The zip of XML files in which Word, Excel and OpenDocument keep a document."""

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from dashpot.classroom import limits
from dashpot.classroom.intake.hand_in import Unreadable


class Package:
    """Reads the parts of a document, within one limit for them all."""

    def __init__(self, archive: ZipFile, limit: int = limits.WORD_BYTES) -> None:
        check_compression(archive)
        self.archive = archive
        self.names = set(archive.namelist())
        self.limit = self.allowed = limit

    def part(self, name: str) -> Element:
        """The root of a part. A part that the document lacks is empty."""
        if name not in self.names:
            return Element("")
        entry = self.archive.getinfo(name)
        self.allowed -= entry.file_size
        if self.allowed < 0:
            raise Unreadable(f"its text is over the limit of {limits.megabytes(self.limit)}")
        with self.archive.open(entry) as member:
            source = member.read(entry.file_size)
        if b"<!ENTITY" in source or b"\0" in source:  # entities can swell without bound
            raise Unreadable("it is not an ordinary document")
        return ElementTree.fromstring(source)


def check_compression(archive: ZipFile) -> None:
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in archive.infolist()):
        raise Unreadable("it is compressed by an unusual method, whose size cannot be bounded")


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    items = () if element is None else element.items()
    return {name.rpartition("}")[2]: value for name, value in items}


def within(parent: Element, tag: str) -> Iterator[Element]:
    """The outermost elements with this tag, whatever wraps them."""
    for child in parent:
        if tag_of(child) == tag:
            yield child
        else:
            yield from within(child, tag)
