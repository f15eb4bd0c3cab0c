"""What a copier or a phone does to a page. `harshness` scales every fault; 1 is a bad day.

A result's `info["moved"]` takes points of the clean page to where they now are.
"""

from collections.abc import Iterable
from io import BytesIO
from itertools import pairwise, product
from random import Random

import numpy as np
import pikepdf
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from dashpot.classroom.paper.scanning.geometry import Points, corners_of, fitted, mapped

WIDTH = 213  # millimetres, between letter and A4
MESH = 12


def degrade(image: Image.Image, rng: Random, harshness: float = 1) -> Image.Image:
    return rng.choice((copier, phone))(image, rng, harshness)


def copier(
    image: Image.Image, rng: Random, harshness: float = 1, tears: bool = True
) -> Image.Image:
    """Skewed, shifted, rescaled, perhaps upside down, streaked and dusty; a third are 1-bit."""
    page, (width, height) = _handled(image, rng) if tears else image, image.size
    angle = np.radians(rng.uniform(-2, 2) * harshness + rng.choice((0, 0, 180)))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners, middle = corners_of((0, 0, width, height)), np.array([width, height]) / 2
    shift = np.array([rng.uniform(-2, 2), rng.uniform(-2, 2)]) * harshness * width / WIDTH
    seen = (corners - middle) @ turn * (1 - rng.uniform(0, 0.08) * harshness) + middle + shift
    back = fitted(seen, corners, perspective=False)[:2].ravel().tolist()
    scan = page.transform(
        page.size, Image.Transform.AFFINE, back, Image.Resampling.BILINEAR, fillcolor=235
    )
    pen, millimetre = ImageDraw.Draw(scan), width / WIDTH
    for _ in range(rng.choice((0, 0, 0, 1, 2))):
        x = rng.uniform(0, width)
        pen.line((x, 0, x, height), rng.randint(60, 200), round(rng.uniform(0.2, 0.5) * millimetre))
    for _ in range(round(20 * harshness)):
        x, y, size = rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.1, 0.3)
        pen.ellipse((x, y, x + size * millimetre, y + size * millimetre), 60)
    scan = _grainy(scan, 4 * harshness, rng)
    if rng.random() < 1 / 3:
        threshold = rng.randint(130, 185)
        scan = scan.point(lambda level: 255 * (level > threshold), "1")
    scan.info["moved"] = lambda points: mapped(fitted(corners, seen), points)
    return scan


def phone(image: Image.Image, rng: Random, harshness: float = 1) -> Image.Image:
    """On a table, in perspective, curled, shadowed, blurred and grainy, and any way up."""
    page, (width, height) = _handled(image, rng), image.size
    size = round(1.25 * width), round(1.22 * height)
    corners = corners_of((0, 0, width, height))
    jitter = np.array([[rng.uniform(-1, 1) for _ in "xy"] for _ in corners])
    seen = corners + (np.subtract(size, image.size) / 2) + jitter * 0.06 * harshness * width
    back = fitted(seen, corners)
    curl = np.array([rng.uniform(-1, 1), rng.uniform(-1, 1)]) * 1.6 * harshness * width / WIDTH

    def source(points: Points) -> Points:
        flat = mapped(back, points)
        return flat + curl * np.sin(np.pi * flat / image.size)[:, ::-1]

    columns, rows = (np.linspace(0, each, MESH + 1).astype(int).tolist() for each in size)
    cells = [(x, y, r, b) for (x, r), (y, b) in product(pairwise(columns), pairwise(rows))]
    mesh = [(cell, source(corners_of(cell)[[0, 3, 2, 1]]).ravel().tolist()) for cell in cells]
    table = rng.randint(50, 190)
    photo = page.transform(
        size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=table
    )
    photo = ImageChops.multiply(photo, _light(size, rng, harshness))
    blur = rng.uniform(0.05, 0.18) * harshness * width / WIDTH
    photo = _grainy(photo.filter(ImageFilter.GaussianBlur(blur)), 3 * harshness, rng)
    turns = rng.randrange(4)
    photo = photo.rotate(90 * turns, expand=True)

    def moved(points: Points) -> Points:
        forward, flat, (across, down) = np.linalg.inv(back), points, size
        for _ in range(3):
            flat = flat + points - source(mapped(forward, flat))
        points = mapped(forward, flat)
        for _ in range(turns):
            points, across, down = np.c_[points[:, 1], across - points[:, 0]], down, across
        return points

    photo.info["moved"] = moved
    return photo


def _handled(image: Image.Image, rng: Random) -> Image.Image:
    """A staple through one corner, or that corner torn off."""
    page, millimetre, fate = image.copy(), image.width / WIDTH, rng.random()
    pen = ImageDraw.Draw(page)
    if fate < 0.15:
        sides = [rng.uniform(15, 40) * millimetre for _ in "xy"]
        pen.polygon([(0, 0), (sides[0], 0), (0, sides[1])], rng.choice((90, 240)))
    elif fate < 0.4:
        x, y = rng.uniform(4, 12) * millimetre, rng.uniform(12, 20) * millimetre
        pen.line((x, y, x + 9 * millimetre, y - 9 * millimetre), 50, round(0.7 * millimetre))
    return page


def _light(size: tuple[int, int], rng: Random, harshness: float) -> Image.Image:
    """Uneven light, with the shadow of a hand."""
    levels = [[rng.uniform(245 - 55 * harshness, 245) for _ in range(3)] for _ in range(3)]
    light = Image.fromarray(np.uint8(levels)).resize((200, 260), Image.Resampling.BILINEAR)
    shade = Image.new("L", light.size, 255)
    x, y = rng.uniform(-60, 200), rng.uniform(-60, 260)
    depth = round(255 * (1 - min(0.8, rng.uniform(0, 0.4) * harshness)))
    ImageDraw.Draw(shade).ellipse((x, y, x + rng.uniform(40, 140), y + rng.uniform(40, 140)), depth)
    light = ImageChops.multiply(light, shade.filter(ImageFilter.GaussianBlur(rng.uniform(0.6, 5))))
    return light.resize(size, Image.Resampling.BILINEAR)


def _grainy(image: Image.Image, grain: float, rng: Random) -> Image.Image:
    tile = np.random.default_rng(rng.getrandbits(32)).normal(-4, grain, (251, 251))
    repeats = (image.height // 251 + 1, image.width // 251 + 1)
    noise = np.tile(tile.astype(np.int16), repeats)[: image.height, : image.width]
    return Image.fromarray((np.asarray(image) + noise).clip(0, 255).astype(np.uint8))


def as_jpeg(image: Image.Image, quality: int = 60) -> bytes:
    output = BytesIO()
    image.convert("L" if image.mode == "1" else image.mode).save(output, "JPEG", quality=quality)
    return output.getvalue()


def as_pdf(images: Iterable[Image.Image]) -> bytes:
    """As a copier writes it: a page for each picture, as JPEG unless it is 1-bit."""
    output, name = BytesIO(), pikepdf.Name
    with pikepdf.new() as pdf:
        for image in images:
            is_binary = image.mode == "1"
            stream = pdf.make_stream(image.tobytes() if is_binary else as_jpeg(image))
            stream.Subtype, stream.Width, stream.Height = name.Image, image.width, image.height
            stream.ColorSpace = name.DeviceRGB if image.mode == "RGB" else name.DeviceGray
            stream.BitsPerComponent = 1 if is_binary else 8
            if not is_binary:
                stream.Filter = name.DCTDecode
            width, height = (792 * each / max(image.size) for each in image.size)
            page = pdf.add_blank_page(page_size=(width, height))
            page.add_resource(stream, name.XObject, name.Scan)
            page.obj.Contents = pdf.make_stream(b"%f 0 0 %f 0 0 cm /Scan Do" % (width, height))
        pdf.save(output, deterministic_id=True)
    return output.getvalue()
