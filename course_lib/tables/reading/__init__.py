"""From a learner's file to a DataFrame: bytes, then a sheet of cells, its layout, its values."""
