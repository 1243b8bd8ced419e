"""`course site`: the lessons as web pages, slides and lecture notes. It needs the `site` extra."""
