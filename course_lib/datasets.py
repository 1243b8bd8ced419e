"""The bundled data, by name. Sources and credits are in the README beside the files."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.inputs import InputError
from course_lib.locations import DATA

_FILES = {
    "breast_cancer": "breast-cancer-wisconsin.data",
    "city_positions": "city-positions.csv",
    "definition_vectors": "definition-vectors.npy",
    "definitions": "definitions.csv",
    "kinship": "kinship.csv",
    "meats": "meats.csv",
    "penguin_sheet": "penguin-sheet.csv",
    "penguins": "penguins.csv",
    "personality": "personality.csv",
    "road_distances": "road-distances.csv",
    "ten_points": "ten-points.csv",
    "umap_maps": "umap-maps.csv",
    "us_arrests": "us-arrests.csv",
}

BIOPSY_FEATURES = (
    "clump_thickness",
    "cell_size_uniformity",
    "cell_shape_uniformity",
    "marginal_adhesion",
    "epithelial_cell_size",
    "bare_nuclei",
    "bland_chromatin",
    "normal_nucleoli",
    "mitoses",
)


def path(name: str) -> Path:
    """The raw file behind a data set, by the data set's name or the file's."""
    file = _FILES.get(name, name)
    if file not in _FILES.values():
        raise InputError(
            "There is no data set {name!r}. Choose from {known}.",
            name=name,
            known=", ".join(_FILES),
        )
    return DATA / file


def breast_cancer() -> pd.DataFrame:
    """The 683 complete Wisconsin biopsies: `id`, nine features from 1 to 10, and `diagnosis`."""
    names = ["id", *BIOPSY_FEATURES, "diagnosis"]
    table = pd.read_csv(path("breast_cancer"), names=names, na_values="?").dropna().astype("int64")
    table["diagnosis"] = table["diagnosis"].map({2: "benign", 4: "malignant"})
    return table.reset_index(drop=True)


def city_positions() -> pd.DataFrame:
    """The `latitude` and `longitude`, in degrees, of the cities in `road_distances`."""
    return pd.read_csv(path("city_positions"), index_col="city")


def definition_vectors() -> NDArray[np.float64]:
    """The embedding of each row of `definitions`, by all-MiniLM-L6-v2: 384 numbers, of length 1."""
    vectors: NDArray[np.float64] = np.load(path("definition_vectors")).astype(np.float64)
    # The file holds 16 bits a number, and that rounding leaves the lengths slightly off.
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def definitions() -> pd.DataFrame:
    """1,500 nouns from WordNet, in random order: `word`, `category` (of ten) and `definition`."""
    return pd.read_csv(path("definitions"))


def kinship() -> pd.DataFrame:
    """For each pair of 15 kinship words, how many of 85 people sorted them into different piles."""
    return pd.read_csv(path("kinship"), index_col="word")


def meats() -> pd.DataFrame:
    """215 meat samples: 100 absorbances, by Tecator, then per cent `water`, `fat` and `protein`."""
    return pd.read_csv(path("meats"))


def penguins() -> pd.DataFrame:
    """The 333 Palmer penguins with complete records. The raw file has 344."""
    return pd.read_csv(path("penguins")).dropna().reset_index(drop=True)


def personality() -> pd.DataFrame:
    """2,800 people's answers, from 1 to 6, to 25 statements about themselves. Some are blank."""
    return pd.read_csv(path("personality"), dtype=float)


def road_distances() -> pd.DataFrame:
    """Kilometres by road between 21 European cities."""
    return pd.read_csv(path("road_distances"), index_col="city")


def ten_points() -> pd.DataFrame:
    """The ten made-up points of Lindsay Smith's PCA tutorial: columns `x` and `y`."""
    return pd.read_csv(path("ten_points"))


def umap_maps() -> pd.DataFrame:
    """Precomputed UMAP maps: `x` and `y` for each row of a `table`, by number of `neighbors`."""
    return pd.read_csv(path("umap_maps"))


def us_arrests() -> pd.DataFrame:
    """Arrests per 100,000 residents in 1973, and per cent urban, indexed by US state."""
    return pd.read_csv(path("us_arrests"), index_col="state")
