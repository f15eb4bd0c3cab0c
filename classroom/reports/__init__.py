"""What grading writes for people to read: gradebook, feedback and class report."""
