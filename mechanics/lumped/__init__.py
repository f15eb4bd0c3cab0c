"""Blocks, disks and levers joined by springs, dampers and ropes, through small motions."""
