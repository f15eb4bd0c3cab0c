"""Find what a student claims, among words and working. Nothing here sees a key's value."""
