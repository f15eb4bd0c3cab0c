"""An author's formulas, and the problems and questions that are made from them."""
