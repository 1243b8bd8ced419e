"""The Korean catalogues against the English that they translate."""

import ast
import re

import pytest

from course_lib.classroom.lessons import all_lessons
from course_lib.classroom.site.terms import key_terms
from course_lib.classroom.translation import catalogues
from course_lib.classroom.translation.messages import PACKAGE, Message, all_messages
from course_lib.language import catalogue, speaking
from course_lib.literals import pieces_of, translated_code
from course_lib.locations import EXERCISES, LOCALE

MESSAGES = all_messages()
ENGLISH = all_lessons()
with speaking("ko"):
    KOREAN = all_lessons()
# Text that code looks for or passes on, and errors that only other code meets.
NOT_FOR_READING = (
    "truth value of|missing from font|function render|it holds only a few whole numbers|outside "
    "|module .* has no attribute|A widget cannot be copied"
)
each_lesson = pytest.mark.parametrize(
    ("english", "korean"), list(zip(ENGLISH, KOREAN, strict=True)), ids=[n.number for n in ENGLISH]
)


@pytest.mark.parametrize("name", MESSAGES)
def test_a_catalogue_is_whole_and_true(name):
    advice = "Run: python -m course_lib.classroom.translation ko"
    assert list(catalogues.problems("ko", name, MESSAGES[name])) == [], advice


def test_no_catalogue_is_left_over():
    assert set(LOCALE.rglob("*.po")) == {LOCALE / f"ko/{name}.po" for name in MESSAGES}


def without_words(source):
    """Its tree, with each string blank, and an f-string's fields in any order."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
            forms = [(ast.dump(f.format_spec or ast.Pass()), f.conversion) for f in fields]
            values = [ast.dump(self.visit(field.value)) for field in fields]
            return ast.Constant(str(sorted(set(zip(values, forms, strict=True)))))

    magic = re.match("%%.*|", source)[0]
    return magic, ast.dump(Blank().visit(ast.parse(source.removeprefix(magic))))


@each_lesson
def test_a_lessons_code_differs_only_in_its_words_and_one_call(english, korean):
    call = 'cl.set_language("ko")'
    code = [cell.source for cell in korean.notebook.cells if cell.cell_type == "code"]
    assert [call in source for source in code] == [True] + [False] * (len(code) - 1)
    assert [without_words(source.replace(call, "")) for source in code] == [
        without_words(cell.source) for cell in english.notebook.cells if cell.cell_type == "code"
    ]


@pytest.mark.parametrize("name", [name for name in MESSAGES if name.startswith("exercises/")])
def test_an_exercises_code_differs_only_in_its_words(name):
    english = (EXERCISES.parent / f"{name}.py").read_text("utf-8")
    korean = translated_code(english, catalogue("ko", name), shown=False)
    assert without_words(korean) == without_words(english)


@each_lesson
def test_a_key_term_is_the_glossarys_with_its_english_beside_it(english, korean):
    terms = [(term, other) for term, other, _ in key_terms(korean)]
    assert terms == [(other, term) for term, other, _ in key_terms(english)]
    prose = korean.prose.replace(korean.cells_with("key-terms")[0].source, "").lower()
    for english_term in (other.lower() for _, other in terms):
        assert english_term in prose or re.split(r" \(|, ", english_term)[0] in prose
    assert korean.needs == english.needs


def test_the_library_leaves_no_sentence_for_a_student_unmarked():
    known = {message.text for message in MESSAGES["library"]}
    paths = [path for path in PACKAGE.rglob("*.py") if not {"classroom", "cli.py"} & {*path.parts}]
    unmarked = [
        (path.name, piece.text)
        for path in paths
        for piece in pieces_of(path.read_text("utf-8"), shown=False)
        if piece.text not in known and re.search(r"(\b[a-z]{2,} ){2}[a-z]{2}", piece.text)
    ]
    assert [each for each in unmarked if not re.match(NOT_FOR_READING, each[1].strip())] == []


@pytest.mark.parametrize(
    ("kind", "english", "korean", "fault"),
    [
        ("format", "{n} rows", "{m}개 행", "lacks the placeholder {n}"),
        ("format", "{n:.2f} rows", "{n}개 행", "lacks the placeholder {n:.2f}"),
        ("format", "{n} rows", "{n개 행", "braces"),
        ("prose", "So $x^2$ grows.", "$x^3$ 값이 커집니다.", "lacks the formula $x^2$"),
        ("prose", "It is 0.617.", "0.671입니다.", "lacks the number 0.617"),
        ("prose", "Take ten points.", "점 12개입니다.", "adds the number 12"),
        ("prose", "Call `np.cov`.", "`np.var` 함수입니다.", "lacks the code `np.cov`"),
        ("prose", "Run `course start`.", "`course site --lang ko` 명령입니다.", "lacks the code"),
        ("prose", "Run `course start --lang ko`.", "`course start` 명령입니다.", "lacks the code"),
        ("prose", "Run `course start`.", "`course start --lang kr` 명령입니다.", "adds the code"),
        ("prose", "See [this](a.md).", "[여기](b.md)입니다.", "lacks the link a.md"),
        ("prose", "Yes.\n\nNo.", "맞습니다. 아닙니다.", "paragraphs"),
        ("prose", "The **mean** is.", "**평균(mean)**입니다.", "a * will show"),
        ("worked", "a = 1  # start", "a = 2  # 시작", "code differs"),
        ("comment", "# start", "시작", "begin with #"),
        ("prose", "It is small.", "그것은 작다.", "합니다체"),
        ("prose", "Look.", "보세요.", "합니다체"),
        ("prose", "Labels.", "라벨입니다.", "the glossary has 레이블"),
        ("prose", "It is all as it was.", "It is all as it was.", "still English"),
        ("format", "Drop {name!r}.", "{name!r}을 빼십시오.", "depends on the value"),
        ("prose", "Take $n$.", "$n$를 씁니다.", "wrong particle"),
        ("prose", "Take $x$.", "$x$을 씁니다.", "wrong particle"),
        ("prose", "Divide by 7.", "7으로 나눕니다.", "wrong particle"),
    ],
)
def test_a_fault_is_found(kind, english, korean, fault):
    assert fault in " ".join(catalogues.all_faults("ko", Message(english, kind), korean))


def test_a_changed_message_keeps_its_translation_and_fails_until_it_is_mended(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(catalogues, "LOCALE", tmp_path)
    before, after = ([Message(f"The cloud is {word}.", "prose")] for word in ("wide", "tall"))
    catalogues.update("ko", "a", before)
    assert "no translation" in next(catalogues.problems("ko", "a", before))
    path = tmp_path / "ko/a.po"
    start, _, end = path.read_text("utf-8").rpartition('msgstr ""')
    path.write_text(f'{start}msgstr "넓습니다."{end}', "utf-8")
    assert list(catalogues.problems("ko", "a", before)) == []
    assert "has it no more" in list(catalogues.problems("ko", "a", after))[1]
    for _ in range(2):
        catalogues.update("ko", "a", after)
        assert "넓습니다." in path.read_text("utf-8")
        assert "has changed" in next(catalogues.problems("ko", "a", after))


@pytest.mark.parametrize(
    ("source", "words", "value"),
    [
        ('x = "é"; x = "a b"  # c', {"a b": '"가"\\\n', "# c": "# 다"}, '"가"\\\n'),
        ('n = 2\nx = f"{n:>{n}} of {n!r}"', {"{0} of {1}": "{1} {{중}} {0}"}, "2 {중}  2"),
        ("x = f\"{'up' if 1 else 'down'}!\"", {"up": "위"}, "위!"),
        ('x = ("a "\n     "b")', {"a b": "가나 " * 40}, "가나 " * 40),
        ('d = {"up": 1}\nx = d["up"]', {"up": "위"}, 1),
        ('x = dict(color="red", label="red")', {"red": "빨강"}, {"color": "red", "label": "빨강"}),
    ],
)
def test_a_translation_stays_text_in_the_code(source, words, value):
    exec(translated_code(source, words, shown=True), names := {})
    assert names["x"] == value
