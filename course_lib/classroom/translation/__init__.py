"""The course in another language: making its lessons, and keeping its catalogues true."""
