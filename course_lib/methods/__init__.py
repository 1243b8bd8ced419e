"""The mathematics. Rows are samples, variances divide by n − 1, and axes are columns."""
