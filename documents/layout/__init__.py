"""Page layout that both PDF engines share: sizes, line breaks and columns."""
