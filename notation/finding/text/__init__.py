"""Clean a typed answer and cut it into statements, whatever kind of answer is asked for."""
