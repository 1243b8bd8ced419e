"""Where the bundled data, lessons and manual are: in an installed wheel, or beside a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"
STILLS = NOTEBOOKS / "stills"
EXERCISES = NOTEBOOKS / "exercises"
LOCALE = NOTEBOOKS / "locale"
