"""The manifest that makes a practice site a SCORM 1.2 package."""

from collections.abc import Iterable
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dashpot.documents.subset.tokens import without_controls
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
    root = Element("manifest", {"identifier": name, "version": "1", **NAMESPACES})
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="practice", identifierref="site")
    SubElement(item, "title").text = title
    kind = {"type": "webcontent", "adlcp:scormtype": "sco", "href": "index.html"}
    resource = SubElement(SubElement(root, "resources"), "resource", {"identifier": "site", **kind})
    for path in files:
        SubElement(resource, "file", href=path)
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)
