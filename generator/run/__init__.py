"""A whole class's papers: making, updating and delivering a run folder."""
