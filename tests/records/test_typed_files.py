"""Small files as people type them, each with its right result and whether a message is due."""

import pytest

from support import DATA, data_rows, json_lines

SAMPLES = [
    {**row, "folder": folder}
    for folder in ("typed", "typed-2")
    for row in data_rows(f"{folder}/expected.jsonl")
]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda row: row["file"])
def test_a_typed_file(cli, sample):
    arguments = [DATA / sample["folder"] / sample["file"], *sample["options"]]
    judged, expected = cli("judge", "--json", *arguments), sample["result"]
    if sample["message"] == "yes" or (sample["message"] == "instead" and judged.stderr):
        assert sample["file"] in judged.stderr
        return
    assert judged.exit_code == 0 and not (sample["message"] == "no" and judged.stderr)
    found = json_lines(judged.stdout)[0]
    if "first_move" in expected:
        found["first_move"] = json_lines(cli("convert", *arguments).stdout)[0]["moves"][0]
    assert {key: found[key] for key in expected} == expected
