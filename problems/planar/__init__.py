"""Problems about planar linkages: their statements, parts, keys and worked steps."""
