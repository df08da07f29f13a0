import signal

import pytest

from doublecross import DotsAndBoxes, Tomek
from doublecross.engine.estimate.estimator import BoxesEstimator
from doublecross.render.text import caption

from support import DATA, EXAMPLES, json_lines, read_one

OPENING = ("analyse", "--boxes", "5x5", "--rules", "classic")


def labelled(output, label):
    return [line for line in output.splitlines() if line.startswith(f"{label}: ")]


def test_proof_and_estimate_have_their_own_lines(cli):
    output = cli("analyse", EXAMPLES / "classic-5x5.json", "--move", 16, "--nodes", 2000).stdout
    assert labelled(output, "Value") == ["Value: unproven, from -25 to +25 for Red (A)"]
    position, *moves = labelled(output, "Estimate")
    assert "Red's expected result is" in position and len(moves) == 5
    assert "Best move" not in output


def test_on_a_huge_board_it_says_that_it_has_no_opinion(cli):
    output = cli("analyse", "--boxes", "20x20", "--rules", "classic", "--nodes", 2000).stdout
    assert labelled(output, "Estimate")[0].startswith("Estimate: none, as the engine cannot")
    assert "expected result" not in output


def test_an_exact_value_has_no_estimate(cli):
    output = cli("analyse", "--boxes", "2x2", "--rules", "classic", "--time", "inf").stdout
    assert labelled(output, "Value") == ["Value: +2 for A, A wins by 2 boxes with best play"]
    assert labelled(output, "Best move") and not labelled(output, "Estimate")


@pytest.mark.parametrize("rules", ["classic", "alternate"])
def test_the_board_reads_back(cli, rules):
    output = cli("analyse", "--dots", "9x9", "--rules", rules, "--nodes", 500).stdout
    assert labelled(output, "Estimate")
    game = read_one(output, strict=True).game
    assert caption(game) == caption(DotsAndBoxes(9, 9, rules == "classic"))


def test_a_tomek_board_reads_back(cli):
    rows = ["X...", ".O..", "....", "...T"]
    output = cli("analyse", "--nodes", 1, stdin="\n".join(["1", *rows])).stdout
    assert read_one(output).game.to_rows() == Tomek.from_rows(rows).to_rows()


def test_nodes_and_seed_repeat(cli):
    arguments = (
        "analyse",
        EXAMPLES / "classic-5x5.json",
        "--move",
        6,
        "--nodes",
        3000,
        "--seed",
        4,
    )
    assert cli(*arguments).stdout == cli(*arguments).stdout != ""


def test_json_for_many_positions(cli):
    lines = (DATA / "exhaustive.jsonl").read_text().splitlines()[:3]
    result = cli("analyse", "--json", "--time", "inf", stdin="\n".join(["{broken", *lines]))
    assert result.exit_code == 1
    for found, row in zip(json_lines(result.stdout), json_lines("\n".join(lines)), strict=True):
        assert found["value"] == found["margin"] == row["value"]
        assert [*found["move"], row["value"]] in row["move_values"]
        assert set(found["candidates"][0]) == {"move", "expected", "margin", "lower", "upper"}


def test_ctrl_c_prints_the_opinion_so_far(cli, monkeypatch):
    evaluation = BoxesEstimator.evaluate

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        return evaluation(*arguments)

    monkeypatch.setattr(BoxesEstimator, "evaluate", interrupted)
    result = cli(*OPENING, "--time", "inf")
    assert result.exit_code == 130 and labelled(result.stdout, "Estimate")


def test_refusals(cli):
    assert cli(*OPENING, "--nodes", 0).exit_code == cli(*OPENING, "--time", -1).exit_code == 2
    too_large = cli("analyse", "--dots", 32)
    assert too_large.exit_code == 1 and "31x31" in too_large.stderr
