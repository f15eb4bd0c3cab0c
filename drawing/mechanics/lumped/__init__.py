"""Schematics and free-body diagrams of lumped systems: blocks, disks and bars with connectors.

`plan` cuts a system into pieces: chains of blocks or rotors on one line, and single disks and bars
seen face-on. The connectors between two pieces form a tie. Each piece is drawn alone, `assembly`
places the pieces so that none collide, `ties` and `supports` draw what lies between them, and
`marks` adds arrows and names wherever there is room.
"""
