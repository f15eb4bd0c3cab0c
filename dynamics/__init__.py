"""One model for every domain, and what follows from it: equations, states, poles, responses."""
