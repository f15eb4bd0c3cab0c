"""The line styles and fills of all figures. They can be told apart when printed in grey."""

from dashpot.documents.scene import Pen

INK = "#000000"
LOAD_COLOR = "#B3261E"
MOTION_COLOR = "#1A4F9C"

LINE = Pen(0.7)
THIN = Pen(0.4)
DASHED = Pen(0.4, dashed=True)
SOLID = Pen(0.4, fill=INK)
WHITE = Pen(0.7, fill="#FFFFFF")
SUPPORT = Pen(0.7, fill="#D9D9D9")
FACE = Pen(0.6, fill="#F7F9FC")
RIGID = Pen(1.5)
SHAFT = Pen(2.6, "#555555")
FLOOR = Pen(0.9)
HATCH = Pen(0.35, "#555555")
LOAD = Pen(1.1, LOAD_COLOR)
MOTION = Pen(0.6, MOTION_COLOR)

# `overlaps` knows bodies and connectors by these two pens.
BODY = Pen(0.9, fill="#E6EDF5")
CONNECTOR = Pen(0.75)
