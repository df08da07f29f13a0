"""The manual's own nginx configuration, and the options that go with a proxy."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from game_client import Hosted
from servers import PATIENCE, eventually, free_port
from support import ROOT

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = (ROOT / "docs/reference/service.md").read_text(encoding="utf-8")
SITE, SUB_PATH = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)


@contextmanager
def nginx(site, folder, servers):
    """Only the ports are changed."""
    port = free_port()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    for documented, server in zip((8001, 8002), servers, strict=True):
        site = site.replace(f":{documented};", f":{server.port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}"
        f"http {{ log_format to $upstream_addr; access_log access.log to; {paths} {site} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: process.poll() is not None or (folder / "pid").exists())
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize("prefix", ["", "/games"])
def test_a_game_through_the_manuals_nginx(pair, tmp_path, prefix):
    site = re.sub(r"(?s)location / \{.*?\}", SUB_PATH, SITE) if prefix else SITE
    with (
        nginx(site, tmp_path, pair) as origin,
        httpx.Client(base_url=origin + prefix, timeout=PATIENCE, trust_env=False) as http,
    ):
        game = Hosted(SimpleNamespace(http=http))
        page, _, secret = game.created["invite_url"].partition("#")
        assert page == f"{origin}{prefix}/" and secret.endswith(game.created["invite"])
        assert "<html" in http.get(page).text and http.get("page/main.js").is_success
        assert http.get(http.post("api/games", json={}).headers["Location"]).is_success
        with game.events(params={"after": 1}) as events:
            for seat, move in enumerate(["b1", "d1"], 1):
                played = game.move(seat, move).json()["move"]
                assert next(events)[2]["move"] == played
    assert set((tmp_path / "access.log").read_text().split()) == {
        f"127.0.0.1:{server.port}" for server in pair
    }


def test_a_prefix_that_is_no_path_is_ignored(server):
    created = server.http.post("/api/games", json={}, headers={"X-Forwarded-Prefix": "@other/#"})
    assert created.json()["invite_url"].startswith(f"{server.url}/#game=")


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--trusted-proxy", "localhost", "not an address or a network"),
        ("--trusted-proxy", "127.0.0.1:80", "not an address or a network"),
        ("--trusted-proxy", "::1,10.0.0.1/24", "the network 10.0.0.0/24"),
        ("--cors-origin", "games.example", "not an origin"),
        ("--cors-origin", "https://games.example/page", "not an origin"),
        ("--public-url", "https://games.example/#", "expected a URL"),
        ("--database-timeout", "nan", "0.1 to 600"),
    ],
)
def test_an_option_that_cannot_work_is_refused(cli, option, value, words):
    result = cli("serve", "--database", "sqlite://", option, value)
    assert result.exit_code == 2 and words in result.stderr
