"""Fits the heads that read a picture's framing."""
