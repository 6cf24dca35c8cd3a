"""How `retro-minefield` chooses a command by its first word."""

from retro_minefield.commands import minerva


def test_minerva_as_a_subcommand_is_the_same_game_with_the_same_flags(run, tmp_path):
    assert run("minerva", "-lhS", "--seed", 1, "--screenshot", "subcommand.png").status == 0
    assert run("-lhS", "--seed", 1, "--screenshot", "command.png", command=minerva.main).status == 0
    assert (tmp_path / "subcommand.png").read_bytes() == (tmp_path / "command.png").read_bytes()


def test_a_wrong_flag_for_minerva_points_to_the_command_that_was_typed(run):
    status, _, errors = run("minerva", "-z")
    assert status == 2
    assert errors.endswith("Try 'retro-minefield minerva --help'.\n")
