"""Trains the models that part letters from their ground and tell what a line on screen is for."""
