"""The manifest that makes a practice site a SCORM 1.2 package."""

from collections.abc import Iterable
from hashlib import sha256

from dashpot.documents.subset.tokens import without_controls
from dashpot.documents.xml import element, xml_bytes
from dashpot.generator.assignment.file import Assignment

LONGEST_TITLE = 200
NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def manifest(assignment: Assignment, files: Iterable[str]) -> bytes:
    """Its identifiers never change, so a platform keeps the attempts when it is replaced."""
    title = without_controls(f"{assignment.title}: practice")[:LONGEST_TITLE]
    name = f"dashpot-{sha256(assignment.id.encode()).hexdigest()[:12]}"
    item = element("item", element("title", title), identifier="practice", identifierref="site")
    course = element("organization", element("title", title), item, identifier="course")
    kind = {"type": "webcontent", "adlcp:scormtype": "sco", "href": "index.html"}
    site = element("resource", *(element("file", href=x) for x in files), identifier="site", **kind)
    root = element(
        "manifest",
        element("metadata", element("schema", "ADL SCORM"), element("schemaversion", "1.2")),
        element("organizations", course, default="course"),
        element("resources", site),
        identifier=name,
        version="1",
        **NAMESPACES,
    )
    return xml_bytes(root)
