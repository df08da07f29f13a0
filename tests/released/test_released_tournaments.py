"""A tournament that a release began is finished by every later one."""

import json
from pathlib import Path

from doublecross import read_games

BEGUN = Path(__file__).with_name("v1-tournament.jsonl").read_text()


def test_a_version_1_tournament_resumes(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(BEGUN)
    terms = [
        "-n",
        "4",
        "--boxes",
        "2x2",
        "--rules",
        "classic",
        "--random-moves",
        "2",
        "--clock",
        "100+1",
    ]
    result = cli(
        "match", "casual", "beginner", "cmd=false", *terms, "--resume", "-o", path, "--json"
    )
    table = json.loads(result.stdout)["table"]
    assert [(row["games"], sum(row["pairs"])) for row in table] == [(8, 4)] * 3
    assert table[2]["forfeits"] == {"crash": 8} and result.stderr.count("forfeits") == 4
    records = list(read_games(path, strict=True))
    assert path.read_text().startswith(BEGUN) and len(records) == 12
    assert records[7].game.at(0) == records[6].game.at(0)


def test_a_tournament_whose_players_have_their_own_settings_resumes(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(Path(__file__).with_name("v3-tournament.jsonl").read_text())
    terms = "--name Ann --name Ben --option Ben:Hash=8 --nodes 50 --nodes none --boxes 1x1"
    terms += " --rules classic -n 3 --resume"
    result = cli("match", "casual", "cmd=false", *terms.split(), "-o", path)
    assert "Forfeits by Ben: 3 crash" in result.stdout and result.stderr.count("forfeits") == 1
    assert [record.players[0] for record in read_games(path, strict=True)] == ["Ann", "Ben", "Ann"]
