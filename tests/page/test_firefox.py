"""The main flows in Firefox, which Playwright cannot drive, through WebDriver BiDi."""

import json
import os
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from servers import PATIENCE, eventually
from support import EXAMPLES
from visitor import LOST_GAME, NEVER_GIVES_UP

# Fewer processes and fewer frames.
THRIFTY = {
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "extensions.webextensions.remote": False,
    "network.process.enabled": False,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])
        self.command("script.addPreloadScript", functionDeclaration=NEVER_GIVES_UP)
        self.tab = self.command("browsingContext.create", type="tab")["context"]

    def command(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.command("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.tab}
        answer = self.command(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return answer["result"]

    def find(self, selector, text=""):
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((e) => e.checkVisibility() && e.textContent.includes({json.dumps(text)}))"""
        return {"sharedId": eventually(lambda: self.evaluate(script).get("sharedId"))}

    def click(self, selector, text=""):
        element = self.find(selector, text)
        self.command(
            "script.callFunction",
            functionDeclaration="(e) => e.scrollIntoView({block: 'nearest'})",
            arguments=[element],
            target={"context": self.tab},
            awaitPromise=False,
        )
        steps = [
            {
                "type": "pointerMove",
                "x": 0,
                "y": 0,
                "origin": {"type": "element", "element": element},
            },
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.command("input.performActions", context=self.tab, actions=[mouse])

    def play(self, name):
        self.click(f".open[data-move={name}] .reach")
        self.find(f".taken[data-move={name}]")


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed")
    preferences = (
        f"user_pref({json.dumps(name)}, {json.dumps(on)});\n" for name, on in THRIFTY.items()
    )
    (tmp_path / "user.js").write_text("".join(preferences))
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}, **quietly) as process:
        try:
            note = tmp_path / "WebDriverBiDiServer.json"
            server = json.loads(eventually(lambda: note.exists() and note.read_text()))
            address = f"ws://127.0.0.1:{server['ws_port']}/session"
            with connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_playing_reviewing_opening_drawing_and_a_puzzle(firefox, site):
    firefox.open(site.url)
    firefox.click("button", "Play the computer")
    firefox.play("b1")
    firefox.click("[aria-disabled=false]", "Take back")
    firefox.find("[data-part=detail]", "Tap between two dots")

    firefox.open(f"{site.url}/#setup=boxes_2x2_classic_12_4_A")
    firefox.click("[href]", "Play it out")
    firefox.click("button", "Two at this screen")
    for name in LOST_GAME.split():
        firefox.play(name)
    firefox.click("button", "Resign")
    firefox.click("button", "Player A resigns")
    firefox.click("a", "Review the game")
    firefox.click("button", "Show the losing move")
    firefox.click("button", "Play it instead")
    eventually(lambda: "line=" in firefox.evaluate("location.hash")["value"])
    firefox.command("browsingContext.reload", context=firefox.tab, wait="complete")
    firefox.find(".tree [aria-current=true]")
    firefox.find(".note.best")

    firefox.click("nav a", "Analyse")
    chooser, files = firefox.find("[type=file]"), [str(EXAMPLES / "tomek.in")]
    firefox.command("input.setFiles", context=firefox.tab, element=chooser, files=files)
    firefox.click(".found button", "Case #1")
    firefox.find("[data-part=value]", "X won")
    firefox.evaluate("history.back()")
    firefox.find(".found button", "Case #1")

    firefox.click("nav a", "Puzzles")
    firefox.click("a", "Begin")
    firefox.click("button", "Hint")
    firefox.click(".proven .reach")
    firefox.find("[data-verdict=keeps]")
    assert firefox.errors == []
