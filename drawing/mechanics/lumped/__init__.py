"""Where everything in a schematic goes.

`plan` cuts a system into pieces: chains of blocks or rotors on one line, and single disks and bars
seen face-on. Each piece is drawn alone, `assembly` joins them by their ties until none collide,
`ties` and `supports` draw what lies between, and `marks` adds arrows wherever there is room.
"""
