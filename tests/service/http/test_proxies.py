"""The manual's own nginx configurations and systemd unit, and the options that go with a proxy."""

import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from game_client import Hosted
from servers import PATIENCE, eventually, free_port, steady_server
from support import ROOT

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = (ROOT / "docs/reference/service.md").read_text(encoding="utf-8")
SITE, SUB_PATH = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
GUIDE = (ROOT / "docs/guides/hosting.md").read_text(encoding="utf-8")
[HTTPS_SITE], [UNIT] = (re.findall(rf"(?s)```{kind}\n(.*?)```", GUIDE) for kind in ("nginx", "ini"))


@contextmanager
def nginx(site, folder, servers):
    """Only the ports are changed. `servers` are by their documented ports."""
    port = free_port()
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    for documented, server in servers.items():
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
        nginx(site, tmp_path, {8001: pair[0], 8002: pair[1]}) as origin,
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


@pytest.mark.skipif(not NGINX or not shutil.which("openssl"), reason="it needs nginx and openssl")
def test_a_game_over_the_guides_https_with_the_units_options(new_sqlite, tmp_path):
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    port, trust = free_port(), ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    site = HTTPS_SITE.replace("/etc/letsencrypt/live/boxes.example.org", str(tmp_path))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    options = shlex.split(re.search("ExecStart=.* serve (.*)", UNIT)[1])
    # The player has a loopback address that is not the proxy's.
    player = httpx.HTTPTransport(verify=trust, local_address="127.0.0.2")
    with (
        steady_server(new_sqlite(), *options, "--access-log") as server,
        nginx(site, tmp_path, {8000: server}) as plain,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}", transport=player, timeout=PATIENCE
        ) as http,
    ):
        assert http.get(plain).headers["Location"] == "https://127.0.0.1/"
        game = Hosted(SimpleNamespace(http=http))
        assert game.created["invite_url"].startswith("https://boxes.example.org/#game=")
        with game.events(params={"after": 1}) as events:
            played = game.move(1, "b1").json()["move"]
            assert next(events)[2]["move"] == played
        assert http.get("/metrics").status_code == 404
        assert " 127.0.0.2 POST /api/games 201 " in server.output()
        assert "GET - 404" not in server.output()  # The proxy itself refused /metrics.


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
@pytest.mark.parametrize("is_mistyped", [False, True])
def test_systemd_accepts_the_guides_unit(tmp_path, is_mistyped):
    unit = UNIT.replace("/opt/doublecross", sys.prefix)
    file = tmp_path / "doublecross.service"
    file.write_text(unit.replace("KillMode", "KilMode") if is_mistyped else unit)
    # It only warns of a setting that it does not know, so its words matter as well as its status.
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (verdict.returncode != 0 or file.name in verdict.stderr) == is_mistyped, verdict.stderr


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
        ("--limit-scale", "nan", "0.1 to 1000"),
        ("--database-timeout", "nan", "0.1 to 600"),
    ],
)
def test_an_option_that_cannot_work_is_refused(cli, option, value, words):
    result = cli("serve", "--database", "sqlite://", option, value)
    assert result.exit_code == 2 and words in result.stderr
