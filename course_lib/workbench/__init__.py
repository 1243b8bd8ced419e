"""Lesson 11's panel for a learner's own data, and the analysis behind it."""
