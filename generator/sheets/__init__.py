"""The blank answer sheets: as text, and as a web page with an editor for each part."""
