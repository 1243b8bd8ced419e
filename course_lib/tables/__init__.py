"""Labelled tables: what kind of thing each column holds, and ranking features."""
