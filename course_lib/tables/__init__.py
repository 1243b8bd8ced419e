"""Labelled tables: reading and writing files, typing columns, and ranking features."""
