"""The exercise checker, and one module of exercises for each lesson."""
