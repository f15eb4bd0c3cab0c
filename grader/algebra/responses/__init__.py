"""Compare functions of t, s or n that are posed in numbers, and rounded as people round them."""
