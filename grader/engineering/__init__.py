"""The kinds of answer that are models: free-body diagrams, states, block diagrams, functions."""
