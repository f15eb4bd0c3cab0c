"""Problems whose figure, questions and keys are derived from a system of any domain."""
