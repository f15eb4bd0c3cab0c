"""The document tree as JSON, so that blocks can be shown where their problem is not loaded.

Each node is an object with its class under "is". A run's record holds these names and the names of
the fields, so none may be changed. Pictures are kept apart, since a class shares most of them.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from hashlib import sha256
from typing import Any, get_args

from dashpot.documents.scene import Pen, Scene, Shape
from dashpot.documents.tree import Block, Figure, Graphic, Plain

NODES = {node.__name__: node for node in (*get_args(Block), *get_args(Shape), Plain, Pen, Scene)}
FORMATS = ("svg", "png", "jpg", "pdf")  # best first: a browser and Typst both read the first three


@dataclass(frozen=True)
class StoredGraphic:
    """A `Graphic` that was rendered when it was stored."""

    name: str
    alt: str
    width: float
    formats: tuple[str, ...]
    data: bytes = field(repr=False, compare=False)

    def render(self, format: str) -> bytes:
        return self.data


def picture_name(picture: Scene | Graphic) -> str:
    """A file name that two pictures share only if they are the same. It renders no plot."""
    if isinstance(picture, Scene):
        return f"{sha256(picture_bytes(picture)).hexdigest()[:20]}.json"
    return f"{sha256(picture.name.encode()).hexdigest()[:20]}.{_format(picture)}"


def picture_bytes(picture: Scene | Graphic) -> bytes:
    return to_stored(picture) if isinstance(picture, Scene) else picture.render(_format(picture))


def _format(graphic: Graphic) -> str:
    return next(format for format in FORMATS if format in graphic.formats)


def to_stored(data: object, keep: Callable[[Scene | Graphic], str] = picture_name) -> bytes:
    """JSON of data that holds blocks. `keep` stores a figure's picture, and returns its name."""

    def reference(picture: Scene | Graphic) -> dict[str, Any]:
        size = {} if isinstance(picture, Scene) else {"alt": picture.alt, "width": picture.width}
        return {"is": "File", "name": keep(picture), **size}

    def node_data(node: Any) -> Any:
        if type(node).__name__ not in NODES:
            return float(node)  # a number of NumPy's or SymPy's
        values = {x.name: v for x in fields(node) if (v := getattr(node, x.name)) != x.default}
        if isinstance(node, Figure):
            values["pictures"] = list(map(reference, node.pictures))
        return {"is": type(node).__name__, **values}

    return json.dumps(data, default=node_data, separators=(",", ":")).encode()


def from_stored(content: bytes, read: Callable[[str], bytes]) -> Any:
    """The data that `to_stored` was given, with tuples for lists. `read` gets a picture by name."""

    def picture(name: str, alt: str = "", width: float = 0) -> Scene | Graphic:
        stem, format = name.split(".")
        if format == "json":
            return from_stored(read(name), read)
        return StoredGraphic(stem, alt, width, (format,), read(name))

    def node_from(data: dict[str, Any]) -> Any:
        kind = data.pop("is", None)
        values = {name: _frozen(value) for name, value in data.items()}
        return (picture if kind == "File" else NODES[kind])(**values) if kind else values

    return json.loads(content, object_hook=node_from)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
