"""What the Python reader and the browser's reader share. Data only.

Every regular expression here must mean the same in Python and in JavaScript.
"""
