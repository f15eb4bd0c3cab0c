"""Problems that draw the system itself, so that symbolic answers differ between students too."""
