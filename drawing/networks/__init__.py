"""The figures of circuits, of heat flow and of tanks."""
