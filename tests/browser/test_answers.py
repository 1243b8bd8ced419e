"""The site's own checker, with no kernel anywhere."""

import re
from html import unescape

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib.classroom.lessons import all_lessons, read_notebook
from course_lib.classroom.progress import progress
from course_lib.classroom.tally import take_tally
from course_lib.exercises.checker import all_exercises, find_exercise
from course_lib.exercises.drills import all_drills
from course_lib.exercises.practice import practice
from tests.browser.answer_box import PHONE, answer, box_for, press, serving
from tests.browser.static_site import move, open_page, raw_markup, serious_findings

pytestmark = pytest.mark.timeout(3000)
PAGES = {lesson.number: f"notebooks/{lesson.name}.html" for lesson in all_lessons()}
TITLES = {name: title for lesson in all_lessons() for title, name in lesson.exercises}
_ASK = """async ([home, request]) => (await import(`${home}_static/answers/python.js`))
    .ask(request, ["sympy"], () => {}, new AbortController().signal)"""
_NOTE_VERDICTS = """box => {
    const verdict = box.querySelector(".fd-verdict"), seen = box.verdicts = [];
    new MutationObserver(() => seen.push(verdict.textContent)).observe(verdict, {childList: true});
}"""
_EVERY_MISTAKE = """
from course_lib.exercises.checker import find_exercise
exercise = find_exercise({name!r})
for mistake in exercise.mistakes:
    print(*{{exercise.judge(each).mistake for each in mistake.answers}})
"""


@pytest.fixture(scope="module")
def home(site):
    with serving(site) as address:
        yield address


@pytest.fixture
def visit(lab, home):
    tabs = []

    def open_tab(number, **settings):
        tabs.append(open_page(lab.browser, home + PAGES[number], **settings))
        tabs[-1].page.locator(".fd-box").first.wait_for()
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture(scope="module")
def ask(lab, home):
    """Puts a request to one worker, which serves every lesson."""
    tab = open_page(lab.browser, f"{home}index.html")
    yield lambda **request: tab.page.evaluate(_ASK, [home, request])
    tab.page.context.close()
    assert tab.problems == []


def test_from_a_phone_to_the_tally(visit, tmp_path):
    tab = visit("03", **PHONE)
    page, asked = tab.page, []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    box = box_for(page, TITLES["variance-along"])
    move(tab, page.locator(".fd-widget").first)
    box.get_by_role("textbox").fill("def my_variance_along(X, w):\n    return (X @ w).var(ddof=1)")
    assert [url for url in asked if "/checker/" in url and "prism" not in url] == []
    assert "Divide w by its length first" in press(box)
    assert any("pyodide" in url for url in asked)

    right = "def my_variance_along(X, w):\n    return (X @ w).var(ddof=1) / (w @ w)"
    box.get_by_role("textbox").fill(right)
    expect(box.get_by_text("changed your answer")).to_be_visible()
    assert press(box).startswith("✓ Right.")
    page.reload()
    expect(box.get_by_role("textbox")).to_have_value(right)
    expect(box).to_contain_text("✓ Right.")
    expect(box.get_by_text("changed your answer")).to_be_hidden()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375
    assert serious_findings(page, ".cell:has(.fd-box)") == []

    box.get_by_role("link", name="Your progress").click()
    expect(page.locator(".fd-progress [role=status]")).to_contain_text("✓ 1 done, ✗ 0 tried")
    assert serious_findings(page) == []
    page.get_by_label("Your name or id").fill("김하늘")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    download.value.save_as(file := tmp_path / "김하늘.ipynb")
    nbformat.validate(read_notebook(file))
    tally = take_tally(tmp_path)
    assert tally.notices == []
    assert tally.table().loc["김하늘", "03 variance-along"] == "right"
    assert "Divide w by its length first" in " ".join(next(tally.commonest_mistakes()).split())
    assert progress(tmp_path).states["03"]["variance-along"] == "done"

    page.locator("a[data-status=right]").click()
    expect(page.locator(":target")).to_contain_text("✓ Right.")
    page.go_back()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget them").click()
    expect(page.locator(".fd-progress [role=status]")).to_contain_text("✓ 0 done")


def test_nearly_every_exercise_has_a_box_and_the_rest_say_why_not(site):
    exercises = [exercise for _, exercise in all_exercises()]
    pages = "".join((site / page).read_text("utf-8") for page in PAGES.values())
    boxes = re.findall(r'data-exercise="([^"]+)"', pages)
    assert boxes.count("problem") == len(PAGES)
    assert set(boxes) - {"problem"} == {each.name for each in exercises if not each.needs}
    assert pages.count("so it needs the notebook") == sum(bool(each.needs) for each in exercises)
    assert len(boxes) - len(PAGES) >= 0.85 * len(exercises)


@pytest.mark.parametrize("lesson", PAGES)
def test_every_solution_and_listed_mistake_is_judged_as_in_the_notebook(ask, lesson):
    for number, exercise in all_exercises():
        if number == lesson and not exercise.needs:
            request = {"lesson": lesson, "name": exercise.name, "seed": 1, "records": []}
            reply = ask(**request, code=exercise.worked)
            assert reply.get("status") == "right", (exercise.name, reply)
            reply = ask(**request, code=_EVERY_MISTAKE.format(name=exercise.name))
            assert reply["printed"].split() == [each.name for each in exercise.mistakes]


@pytest.mark.parametrize("lesson", PAGES)
def test_every_drill_has_the_notebooks_numbers(ask, lesson):
    for seed, (_, drill) in enumerate(all_drills(lesson), start=1):
        problem, exercise = ask(lesson=lesson, seed=seed), practice(lesson, seed).exercise
        assert (problem["seed"] == seed) == (drill.name != "spot-the-missed-feature")
        if problem["seed"] == seed:
            assert exercise.worked.strip() in unescape(problem["solution"])
            assert ("<img " in problem["question"]) == bool(exercise.picture)
            reply = ask(lesson=lesson, name="problem", seed=seed, records=[], code=exercise.worked)
            assert (reply["status"], reply["record"]["solved"]) == ("right", [str(seed)])


def test_an_answer_may_use_the_lessons_names_but_not_harm_them(ask):
    def run(lesson, name, code):
        return ask(lesson=lesson, name=name, seed=1, records=[], code=code)

    code = "print(Z.shape, abs(Z).max() > 1)\nZ *= 0"
    for _ in range(2):
        assert run("10", "sensitivity", code)["printed"] == "(683, 9) True\n"
    for code, what in [("answer = raw.shape", "raw"), ("import sklearn.svm", "sklearn")]:
        reply = run("10", "sensitivity", code)
        assert f"<code>{what}</code>, which only the notebook has" in reply["message"]
        assert "record" not in reply
    assert "record" in run("10", "sensitivity", "def share(raw):\n    return raw\nanswer = 1")


def test_a_verdict_comes_before_the_search_for_a_slip_has_ended(visit):
    box = box_for(visit("03").page, TITLES["variance-along"])
    slow = "import time\npause = lambda: time.sleep(0.04)\ndef my_variance_along(X, w):\n"
    box.evaluate(_NOTE_VERDICTS)
    answer(box, f"{slow}    return pause() or (X @ w).var(ddof=1) * (w @ w)")
    first, last = box.evaluate("box => box.verdicts")
    assert "Not quite" in first
    assert "One small change" not in first
    assert "One small change" in last


def test_practice_goes_on_and_is_kept(visit):
    page = visit("02").page
    box, section = box_for(page, "Practice"), page.locator("#practice")
    assert answer(box, practice(2, 1).exercise.worked).startswith("✓ Right.")
    assert press(box, "Next problem") == ""
    second = practice(2, 2).exercise
    assert answer(box, f"answer = {second.mistakes[0].answers[0]!r}").startswith("✗ Not quite.")
    page.reload()
    expect(section).to_contain_text(f"Problem {second.name}, seed 2.")
    expect(section).to_contain_text(second.worked.strip().splitlines()[-1])
    page.get_by_label("Seed").fill("1001")
    page.get_by_label("Seed").press("Enter")
    expect(section).to_contain_text(re.compile(r"Problem \S+, seed 100\d\."), timeout=120_000)
    expect(box.get_by_role("textbox")).to_have_value(re.compile(r"^answer = \.\.\."))
    page.evaluate("() => MathJax.typesetPromise([])")
    assert raw_markup(section) == []
    box.get_by_role("link", name="Your progress").click()
    expect(page.locator("td[data-key='02/problem']")).to_have_text("1")


def test_code_that_never_ends_leaves_the_page_alive(visit):
    page = visit("00").page
    box = box_for(page, TITLES["shadow-score"])
    assert "line 1: while True: pass" in answer(box, "while True: pass")
    assert "of memory" in answer(box, "rows = []\nwhile True: rows.append([0] * 10**6)")
    assert "was still running" in answer(box, "sum(range(2 * 10**9))")
    box.get_by_role("textbox").fill("while True: pass")
    box.get_by_role("button", name="Check").click()
    assert press(box, "Stop") == "Stopped."
    assert answer(box, find_exercise("shadow-score").worked).startswith("✓ Right.")


def test_typing_and_what_is_typed_stays_text(visit):
    page = visit("00", color_scheme="dark").page
    box = box_for(page, TITLES["shadow-score"])
    area = box.get_by_role("textbox")
    starter = area.input_value()
    area.fill("")
    page.keyboard.type("if True:  # so\nx = 1\n")
    for key in ("Backspace", "y", "Tab", "Tab", "Shift+Tab"):
        page.keyboard.press(key)
    expect(area).to_have_value("if True:  # so\n    x = 1\n    y")
    expect(box.locator(".k")).to_have_text("if")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()

    text = "<img src=x> ``` $a$ </pre><b>"
    area.fill(code := f"print({text!r})\nraise ValueError({text!r})")
    area.press("Shift+Enter")
    expect(box.locator(".fd-verdict")).to_contain_text(f"ValueError: {text}", timeout=120_000)
    expect(box.locator(".fd-printed")).to_have_text(text)
    expect(box.locator("img, b, mjx-container")).to_have_count(0)
    assert serious_findings(page, ".cell:has(.fd-box)") == []
    box.get_by_role("button", name="Start again").click()
    expect(area).to_have_value(starter)
    page.keyboard.press("Control+z")
    expect(area).to_have_value(code)


def test_a_lost_connection_loses_no_answer(visit):
    tab = visit("00")
    box = box_for(tab.page, TITLES["shadow-score"])
    tab.page.context.route("**/numpy.zip", lambda route: route.abort())
    assert "Python could not be loaded" in answer(box, find_exercise("shadow-score").worked)
    tab.page.context.unroute("**/numpy.zip")
    assert press(box).startswith("✓ Right.")
    tab.problems[:] = [problem for problem in tab.problems if "ERR_FAILED" not in problem]


def test_from_a_file_the_page_says_what_checking_needs(lab, site):
    tab = open_page(lab.browser, (site / PAGES["00"]).as_uri())
    expect(tab.page.locator(".fd-answer").first).to_contain_text("course site OUT --serve")
    expect(tab.page.locator("textarea")).to_have_count(0)
    tab.page.context.close()
