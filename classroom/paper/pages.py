"""The data of a scanned page. A picture is a path from the folder of grades, with `/`."""

from dataclasses import dataclass

PICTURES = "paper"  # the folder that holds them


@dataclass(frozen=True)
class Crop:
    kind: str  # "answer", "working" or "name"
    label: str  # of its part; empty for a name
    picture: str
    is_written: bool  # true too where that cannot be told, as on graph paper


@dataclass(frozen=True)
class Page:
    """One sheet side in a file that was handed in."""

    id: str  # from its content, so that it is the same when the file is read again
    place: int  # in its file, from 1
    picture: str = ""  # the whole page, straightened if its codes allow
    code: str = ""  # of the printed copy, if any of its codes was read
    number: int = 0  # in that copy, from 1
    is_aligned: bool = False  # enough codes were read, the right way round, to crop it
    crops: tuple[Crop, ...] = ()
    looks_blank: bool = False
    fault: str = ""  # why there is no picture
