"""The asks that solve a linear model by the Laplace transform."""
