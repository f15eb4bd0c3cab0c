"""What is particular to each platform's quiz format."""
