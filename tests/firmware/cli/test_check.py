from click.testing import CliRunner

from colocube_firmware.cli.check import command
from colocube_firmware.config import parse_config


def test_check_gives_the_odds_and_still_reads_back_as_a_config(tmp_path):
    text = '[prop]\nlevel = "signal"\nlevels = true\noffer = ["taster"]'
    (tmp_path / "c.toml").write_text(text)
    done = CliRunner().invoke(command, [str(tmp_path / "c.toml")])
    assert (done.exit_code, parse_config(done.stdout)) == (0, parse_config(text))
    signal, taster = done.stdout.splitlines()[-2:]
    assert taster.startswith("# taster: Guessing can solve nearly every run.")
    assert "at most 0.5% of runs. A simulated team solves" in signal
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == ["Warning, taster"]
