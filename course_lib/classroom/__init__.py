"""Getting the lessons to people: the notebooks, a learner's copy, the site and the tally."""
