"""Reads a PDF in a process of its own, and hands its pages to the analysers."""
