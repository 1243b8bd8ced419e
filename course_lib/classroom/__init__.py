"""Getting the lessons to people: building the notebooks, and making a learner's copy."""
