"""Circuit diagrams.

A node is an upright wire, its *post*. An element between two nodes is a level *link* between their
posts, and elements to ground hang from a post as a *drop*. Every planar graph can be drawn so.

`plan` finds the drops, `ordering` puts the posts from left to right, `stacking` puts the links from
bottom to top, `placing` gives both their coordinates, and `schematic` draws them.
"""
