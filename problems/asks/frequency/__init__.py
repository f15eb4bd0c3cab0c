"""The asks about sines: the gain and the phase, the steady output, and Fourier series."""
