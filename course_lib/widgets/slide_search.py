"""A cosine search that may use only the first k numbers of each vector."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from course_lib.inputs import Array, Data, InputError, as_rows_like, column_names
from course_lib.language import tr, tr_later
from course_lib.widgets.base import CourseWidget, as_cloud
from course_lib.widgets.slide_and_watch import Control, Position

LISTED = 10
MOST_QUERIES = 8


class SlideSearch(CourseWidget):
    """The ten rows of `X` that have the largest cosine with a query, in the first `k` columns.

    `X` has 11 to 2,000 rows, and `texts` says what each is. `queries` maps 2 to 8 texts to their
    vectors, and `query` is the place of the chosen one, from 0.
    """

    script = "slide_search.js"
    summary = tr_later("choose a query, slide k, and read its ten nearest neighbours.")

    k = Position()
    query = Position()

    def __init__(
        self,
        X: Data,
        texts: Sequence[str],
        queries: Mapping[str, Data],
        k: int | None = None,
        query: int = 0,
    ) -> None:
        rows = as_cloud(X, None)
        n, p = rows.shape
        if n <= LISTED or p < 3:
            raise InputError(
                "X is {n}×{p}. Pass at least {least} rows and 3 columns.",
                n=n,
                p=p,
                least=LISTED + 1,
            )
        if np.shape(texts) != (n,):
            raise InputError("texts needs one text for each of the {n:,} rows of X.", n=n)
        if not isinstance(queries, Mapping) or not 2 <= len(queries) <= MOST_QUERIES:
            raise InputError(
                "queries must be a dict from 2 to {most} texts to vectors.", most=MOST_QUERIES
            )
        ks = [*(2**power for power in range(1, (p - 1).bit_length())), p]
        searches = []
        for text, given in queries.items():
            name = tr("the query {text!r}", text=text)
            vector = as_rows_like(given, p, column_names(X), name).ravel()
            if len(vector) != p or not vector.any():
                raise InputError(
                    "The query {text!r} must be one vector that is not all zeros.", text=text
                )
            searches.append([_search(rows[:, :count], vector[:count]) for count in ks])
        self.controls = {
            "k": Control("k", tr("Numbers kept, k"), ks),
            "query": Control("query", tr("Query"), range(len(queries))),
        }
        scene = {
            "ks": ks,
            "texts": [str(text) for text in texts],
            "queries": [str(text) for text in queries],
            "searches": searches,
        }
        super().__init__(scene, k=p if k is None else k, query=query)


def _search(rows: Array, vector: Array) -> dict[str, Any]:
    """A vector that is cut down to zeros has no direction, and its cosines count as 0."""
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    cosines = rows @ vector / np.where(lengths, lengths, 1)
    return {
        "found": np.argsort(-cosines, kind="stable")[:LISTED].tolist(),
        "hundredths": np.rint(100 * cosines).astype(int).tolist(),  # short to send
    }
