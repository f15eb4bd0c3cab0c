"""The steps of a formula problem, and the parts that ask for them."""
