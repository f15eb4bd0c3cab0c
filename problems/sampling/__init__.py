"""A problem's values: their ranges, and fair random draws from them."""
