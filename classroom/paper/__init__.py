"""Work on paper: scanned pages, whose they are, and the boxes that are cropped from them."""
