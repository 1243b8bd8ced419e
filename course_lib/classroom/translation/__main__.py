"""`python -m course_lib.classroom.translation ko` updates the catalogues, and lists faults."""

import argparse

from course_lib.classroom.translation.catalogues import problems, update
from course_lib.classroom.translation.messages import all_messages
from course_lib.language import ENGLISH, LANGUAGES

parser = argparse.ArgumentParser(description="Update a language's catalogues from the English.")
parser.add_argument("language", choices=sorted(LANGUAGES.keys() - {ENGLISH}))
code, found = parser.parse_args().language, list[str]()
for name, messages in all_messages().items():
    update(code, name, messages)
    found += problems(code, name, messages)
parser.exit(bool(found), "\n".join([*found, f"Faults: {len(found)}.\n"]))
