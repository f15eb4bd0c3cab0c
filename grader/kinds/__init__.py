"""The kinds of answer. `table.py` lists them, and `kind.py` says what each must declare."""
