"""From the files that were handed in to each student's answers."""
