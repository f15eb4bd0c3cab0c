"""Builds XML that stays well formed, whatever text goes into it."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    """An XML element that holds either elements or text."""
    made = Element(tag, {name: NOT_XML.sub("", value) for name, value in attributes.items()})
    made.extend(each for each in content if isinstance(each, Element))
    made.text = NOT_XML.sub("", "".join(each for each in content if isinstance(each, str)))
    return made


def xml_bytes(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
