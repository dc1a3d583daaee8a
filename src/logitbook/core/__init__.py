"""Plumbing that every part shares. It needs only numpy and the standard library."""
