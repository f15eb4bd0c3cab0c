"""Maths as people type it: the expression tree, its parser and printers, and units."""
