"""Problems about lumped mechanical systems."""
