"""Steps that state a principle as an equation. Only these load SymPy."""
