"""A quiz's figures as PNG files, which every platform shows."""

from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO

from PIL import Image

from dashpot.documents.compiler import typeset
from dashpot.documents.layout.blocks import natural_size
from dashpot.documents.picture import MARGIN, scene_png
from dashpot.documents.redrawn import reading_picture
from dashpot.documents.scene import Scene
from dashpot.documents.tree import Graphic

PIXELS_PER_CM = 48  # on the screen, so that labels are about as large as the text
PPI = 180
COLOURS = 32  # enough for a line drawing, whose file they make a third as large


@dataclass
class Pictures:
    """The pictures that some HTML refers to. Each is rendered once, when its file is wanted."""

    _named: dict[str, Scene | Graphic] = field(default_factory=dict)
    _files: dict[str, bytes] = field(default_factory=dict)

    def add(self, picture: Scene | Graphic) -> str:
        """The picture's file name. All have one length, so that none ends in another."""
        identity = repr(picture) if isinstance(picture, Scene) else picture.name
        name = f"figure-{sha256(identity.encode()).hexdigest()[:12]}.png"
        self._named[name] = picture
        return name

    def files_in(self, html: str) -> dict[str, bytes]:
        names = [name for name in self._named if name in html]
        self._files |= {x: _png(self._named[x]) for x in names if x not in self._files}
        return {name: self._files[name] for name in names}


def screen_width(picture: Scene | Graphic) -> int:
    width = natural_size(picture)[0] + 2 * MARGIN if isinstance(picture, Scene) else picture.width
    return round(width * PIXELS_PER_CM)


def _png(picture: Scene | Graphic) -> bytes:
    if isinstance(picture, Scene):
        return _in_few_colours(scene_png(picture, PPI))
    given = "svg" if "svg" in picture.formats else picture.formats[0]
    page = "#set page(width: auto, height: auto, margin: 0pt, fill: white)\n"
    page += f'#image("in.{given}", width: {picture.width:.3f}cm)'
    files = {"main.typ": page.encode(), f"in.{given}": picture.render(given)}
    with reading_picture(picture):
        png = typeset(files, "png", ppi=PPI)
    is_plot = len(picture.formats) > 1  # an author's picture may be a photograph
    return _in_few_colours(png) if is_plot else png


def _in_few_colours(png: bytes) -> bytes:
    image, smaller = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
    image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE).save(smaller, "PNG")
    return smaller.getvalue()
