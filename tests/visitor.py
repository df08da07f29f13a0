"""The web page as a person uses it."""

from playwright.sync_api import expect

from support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


class Visitor:
    def __init__(self, context, origin):
        self.page = page = context.new_page()
        self.faults = []
        # Chromium itself logs each request that fails.
        self.expects_failed_requests = False
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._hear)
        page.on(
            "request",
            lambda r: r.url.removeprefix("blob:").startswith(origin) or self.faults.append(r.url),
        )

    def _hear(self, message):
        is_expected = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type == "error" and not is_expected:
            self.faults.append(message.text)

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def sees(self, part, text):
        expect(self.part(part)).to_contain_text(text)

    def counts(self, selector, count):
        expect(self.page.locator(selector)).to_have_count(count)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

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
        self.page.evaluate(AXE.read_text())
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            serious = [v for v in found if v["impact"] in ("serious", "critical")]
            assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
