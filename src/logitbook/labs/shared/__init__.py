"""The data and the panels that several labs show."""
