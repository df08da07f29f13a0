from doublecross import DotsAndBoxes, Record, Tomek, read_games, write_games

OPENED = [DotsAndBoxes(6, 6, extra_turn=True).after(move) for move in ("b1", "a2", "d1")]


def test_each_game_of_a_match_becomes_a_championship_record(cli, tmp_path):
    match, one = tmp_path / "match", tmp_path / "one"
    write_games([Record(game, ("Ann", "Bo")) for game in OPENED], match)
    for number, game in enumerate(OPENED, 1):
        assert cli("convert", match, "--game", number, "--to", "ccgc", "-o", one).exit_code == 0
        [record] = read_games(one, "ccgc")
        assert (record.game.history, record.players) == (game.history, ("Ann", "Bo"))


def test_a_game_must_be_chosen_and_be_there(cli, tmp_path):
    match, one = tmp_path / "match", tmp_path / "one"
    write_games(OPENED, match)
    assert "choose one with --game N" in cli("convert", match, "--to", "ccgc", "-o", one).stderr
    assert "there is no game 4" in cli("convert", match, "--game", 4, "-o", one).stderr
    assert not one.exists()


def test_code_jam_input_is_written_as_the_contest_wrote_it(cli, tmp_path):
    path = tmp_path / "games"
    write_games([Tomek.from_rows(["XXXT", "....", "OO..", "...."]), Tomek().after((1, 2))], path)
    result = cli("convert", path, "--to", "codejam")
    assert result.stdout == "2\nXXXT\n....\nOO..\n....\n\n....\n..X.\n....\n....\n\n"
    assert "not its moves" in result.stderr


def test_what_code_jam_input_cannot_hold(cli, tmp_path):
    path = tmp_path / "games"
    for game, cause in [
        (Tomek.from_rows(["...."] * 4, player=2), "cannot say that O is to move"),
        (OPENED[0], "cannot hold"),
    ]:
        write_games(game, path)
        result = cli("convert", path, "--to", "codejam")
        assert (result.exit_code, result.stdout) == (1, "") and cause in result.stderr
