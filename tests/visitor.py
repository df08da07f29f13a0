"""The web page as a person uses it."""

import json
import re
import time

from playwright.sync_api import expect

from doublecross.games.notation import move_name

from servers import eventually
from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_VIOLATIONS = """async (rules) =>
    (await axe.run({resultTypes: ["violations"], ...rules})).violations
        .filter(({impact}) => ["serious", "critical"].includes(impact))
        .map(({id, nodes}) => [id, nodes[0].html])"""
# The page's own time-outs would fail a slow test, and its long waits could rescue a broken page.
NEVER_GIVES_UP = """() => {
    AbortSignal.timeout = () => new AbortController().signal;
    const later = setTimeout;
    window.setTimeout = (work, delay) => later(delay >= 30_000 ? () => {} : work, delay);
}"""
# On a quick machine, the page would take two of a test's clicks on one spot for a double click.
CLICKS_SLOWLY = """() => {
    let pauses = 0;
    const delay = (click) => {
        if (click.detail === 1) pauses += 1000;
        Object.defineProperty(click, "timeStamp", {value: click.timeStamp + pauses});
    };
    addEventListener("click", delay, true);
}"""

LOST_GAME = "b1 d1 a2 e2 c2 b3"
PHONE = {"width": 360, "height": 700}


class Visitor:
    def __init__(self, page):
        self.page = page
        self.faults = []
        # Chromium itself logs each request that fails, or that the page's policy forbids.
        self.expects_failed_requests = False
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, message):
        is_expected = self.expects_failed_requests and "Failed to load resource" in message.text
        is_for_the_blank_page = message.location["url"].endswith("/favicon.ico")
        if message.type == "error" and not is_expected and not is_for_the_blank_page:
            self.faults.append(message.text)

    def leave(self):
        """Goes to an address of the site's at which nothing runs."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.goto("/api/health")
        self.expects_failed_requests = False

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def sees(self, part, text):
        expect(self.part(part)).to_contain_text(text)

    def counts(self, selector, count):
        expect(self.page.locator(selector)).to_have_count(count)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def copy(self, name):
        """The button says "Copied" only for a moment, so it is watched from before the press."""
        self.page.get_by_role("button", name=name, exact=True).evaluate("""button => {
            window.said = [];
            const note = () => said.push(button.textContent);
            new MutationObserver(note).observe(button, {childList: true});
        }""")
        self.press(name)
        self.waits_for(lambda: "Copied" in self.page.evaluate("said"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def target(self, name):
        return self.page.locator(f"[data-move={name}]")

    def double_click(self, locator, until):
        """The second click lands on whatever has come under the pointer once `until` shows."""
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        # The clicks carry their own times, so a slow machine does not part them.
        mouse, now = self.page.context.new_cdp_session(self.page), time.time()
        for count, when in enumerate([now, now + 0.18], 1):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": count, "timestamp": when}
                mouse.send("Input.dispatchMouseEvent", event | point)
            if count == 1:
                expect(self.page.locator(until).first).to_be_visible()
        return self.page.evaluate(
            "({x, y}) => document.elementFromPoint(x, y).closest('a, button, .open') !== null",
            point,
        )

    def hold(self, pattern):
        """Holds matching requests back. Returns a function that lets them and later ones go."""
        held, is_holding = [], [True]
        self.page.route(pattern, lambda r: held.append(r) if is_holding else r.continue_())

        def release():
            is_holding.clear()
            for route in held:
                route.continue_()

        return release

    def hurry(self, **seconds):
        """Shortens searches that would otherwise use all their time, by their route."""
        for name, limit in seconds.items():
            self.page.route(
                f"**/analysis/{name}",
                lambda route, _, limit=limit: route.continue_(
                    post_data=route.request.post_data_json | {"seconds": limit}
                ),
            )

    def go_offline(self, offline=True):
        self.expects_failed_requests = True
        self.page.context.set_offline(offline)

    def waits_for(self, condition):
        """Playwright hears nothing between its calls, so this keeps making one."""
        return eventually(lambda: self.page.evaluate("true") and condition())

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path().read_bytes()

    def drop(self, name, text):
        script = """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }"""
        self.page.evaluate(script, [name, text])

    def choose(self, *labels):
        for label in labels:
            self.page.locator(".choices").get_by_text(label, exact=True).click()

    def choose_size(self, down, across):
        self.choose("Other")
        self.page.get_by_label("Boxes down").fill(str(down))
        self.page.get_by_label("Boxes across").fill(str(across))

    def play(self, *names):
        for name in names:
            self.page.locator(f".open[data-move={name}]").click()
            self.counts(f".taken[data-move={name}]", 1)

    def invite(self):
        self.press("Invite a friend")
        expect(self.part("link")).to_be_visible()
        return self.part("link").input_value()

    def paste(self, text):
        self.page.get_by_label("Paste a game").fill(text)
        self.press("Analyse")

    def tab_to(self, selector):
        for _ in range(40):
            self.page.keyboard.press("Tab")
            if self.page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"the Tab key never reaches {selector}")

    def check_accessible(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        for scheme, rules in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate(SERIOUS_VIOLATIONS, rules) == []
        self.check_fits()

    def check_fits(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Hosted:
    """A game that is made and played through the API, whose seats a browser can be given."""

    def __init__(self, site, names=("Ann", "Bea"), **board):
        self.http = site.http
        board = {"rows": 2, "cols": 5, "rules": "classic"} | board
        created = self.http.post("/api/games", json=board | {"name": names[0]}).json()
        self.id, self.tokens = created["id"], {created["seat"]: created["token"]}
        self.address = f"#game={self.id}"
        self.invitation = created["invite_url"]
        if created["invite"] and len(names) > 1:
            joined = self.post("join", None, invite=created["invite"], name=names[1])
            self.tokens[2] = joined["token"]

    def post(self, action, seat, **body):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}
        answer = self.http.post(f"/api/games/{self.id}/{action}", json=body, headers=headers)
        return answer.raise_for_status().json()

    def state(self):
        return self.http.get(f"/api/games/{self.id}").json()

    def moves(self):
        return [move_name(tuple(move)) for move in self.state()["moves"]]

    def play(self, names):
        for name in names.split():
            self.post("moves", self.state()["player"], move=name, move_id=name)
        return self

    def saved(self, *seats):
        """What a browser with these seats has stored."""
        tokens = {seat: self.tokens[seat] for seat in seats}
        saved = {"id": self.id, "tokens": tokens, "seen": 1, "state": self.state()}
        return {f"doublecross.game.{self.id}": json.dumps(saved)}


def released(name, **values):
    """What a release left in a browser's storage, with each `$name` filled in."""
    text = (ROOT / "tests" / "released" / name).read_text()
    stored = json.loads(re.sub(r"\$(\w+)", lambda match: values[match[1]], text))
    return {key: json.dumps(value) for key, value in stored.items()}


def lost_game(site, names=("Ann", "Bea")):
    """On 2x2 boxes, the first player throws a won game away, and resigns."""
    game = Hosted(site, names, rows=3, cols=3).play(LOST_GAME)
    game.post("resign", 1)
    return game
