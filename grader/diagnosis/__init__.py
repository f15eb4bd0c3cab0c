"""Recognising the typical mistakes that explain a wrong answer."""
