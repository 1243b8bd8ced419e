"""Giving a script in JavaScript its labels, in the current language."""

import json
import re

from course_lib.language import tr

_LABEL = re.compile(r'(?<![\w$])tr\(\s*("(?:[^"\\\n]|\\.)*")')
# As Python's own `tr`, but with no format specs. One pass, so a value is never read as a template.
_TR = (
    "(labels) => (text, values) => (labels.get(text) ?? text)"
    r".replace(/\{\{|\}\}|\{(\w+)\}/g, "
    "(found, name) => (!values ? found : name ? values[name] : found[0]))"
)


def labels_in(script: str) -> list[str]:
    """The text of each `tr("…")`, once, in order. It must be one literal in double quotes."""
    return list(dict.fromkeys(map(json.loads, _LABEL.findall(script))))


def with_labels(script: str) -> str:
    """The script, after a line that defines its `tr`."""
    pairs = [(label, tr(label)) for label in labels_in(script) if tr(label) != label]
    labels = json.dumps(pairs, ensure_ascii=False).replace("<", r"\u003c")  # safe in a <script>
    return f"const tr = ({_TR})(new Map({labels}));\n{script}"
