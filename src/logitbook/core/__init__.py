"""Plumbing that every part shares. It needs only numpy and the standard library."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
