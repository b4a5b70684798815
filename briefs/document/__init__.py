"""Advice, sheets and exports for a deck, a brand guide or another PDF."""
