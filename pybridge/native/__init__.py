"""The native engine: arithmetic on checked input. Callers silence NumPy's floating-point warnings."""
