"""Work on many games at once, with NumPy arrays in and out."""
