"""Problems about pendulums and other planar linkages."""
