"""Read free-body diagrams, states, state-space models and block diagrams. No key is needed."""
