"""Problems: their parameters, parts and worked steps, and the built-in library."""
