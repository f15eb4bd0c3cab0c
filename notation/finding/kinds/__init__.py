"""A finder for each kind of answer: it picks the claim from the statements."""
