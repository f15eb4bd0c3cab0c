"""What markers decide: overrides, amendments, extensions, and the review page."""
