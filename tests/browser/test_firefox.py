"""Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import shutil
import subprocess
import time
from itertools import count

import pytest
from websocket import create_connection

from tests.browser.answer_box import serving

CELLS = ["import course_lib as cl; cl.RotateAxis(cl.datasets.ten_points())"]
ARROW_LEFT = "\ue012"


class Firefox:
    def __init__(self, address):
        self.socket, self.ids = create_connection(address, 120, suppress_origin=True), count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, script):
        """Its value, once it has one."""
        deadline, target = time.monotonic() + 120, {"context": self.context}
        while time.monotonic() < deadline:
            expression = f"JSON.stringify({script})"
            reply = self.send(
                "script.evaluate", expression=expression, target=target, awaitPromise=False
            )
            if value := json.loads(reply.get("result", {}).get("value", "null")):
                return value
            time.sleep(0.1)
        raise AssertionError(f"Never true: {script}")

    def act(self, device, actions):
        sources = [{"id": device, "type": device, "actions": actions}]
        self.send("input.performActions", context=self.context, actions=sources)


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Put Firefox on PATH (Debian: apt install firefox-esr)."
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://" in line).split()[-1]
            yield Firefox(f"{address}/session")
        finally:
            process.terminate()


def test_a_drag_and_then_the_arrow_keys(lab, firefox):
    name = lab.write("firefox.ipynb", CELLS)
    address = f"{lab.url}lab/workspaces/firefox/tree/{name}?token={lab.token}"
    firefox.send("browsingContext.navigate", context=firefox.context, url=address)
    firefox.wait_for("jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus == 'idle'")
    firefox.wait_for("!!jupyterapp.commands.execute('notebook:run-all-cells')")
    box = firefox.wait_for("document.querySelector('.fd-border').getBoundingClientRect()")
    x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
    start, end = (
        {"type": "pointerMove", "x": x + dx, "y": y - dy} for dx, dy in [(90, 9), (0, 90)]
    )
    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    firefox.act("pointer", [start, down, end, up])
    firefox.act("key", 2 * [{"type": kind, "value": ARROW_LEFT} for kind in ("keyDown", "keyUp")])
    assert firefox.wait_for("document.querySelector('.fd-value').textContent") == "88°"
    assert firefox.wait_for("!document.querySelector('.fd-asleep').checkVisibility()")


@pytest.mark.timeout(3000)
def test_the_site_checks_an_answer(site, firefox):
    with serving(site) as home:
        page = f"{home}notebooks/00_vectors_and_shadows.html"
        firefox.send("browsingContext.navigate", context=firefox.context, url=page)
        firefox.wait_for("document.querySelector('.fd-box textarea').value = 'answer = 1 / 0'")
        firefox.wait_for("!document.querySelector('.fd-box .fd-submit').click()")
        verdict = firefox.wait_for("document.querySelector('.fd-verdict').textContent")
    assert "line 1: answer = 1 / 0" in verdict
