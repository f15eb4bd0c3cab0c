"""Decisions about the page that are taken once, so that both PDF engines take them alike."""
