"""A real prop never plays the sample code book."""

import sys
from contextlib import contextmanager

from colocube_engine import book_mark
from colocube_firmware.config import Config, last_good, load_config
from colocube_firmware.store.own_book import with_own_book
from tests.firmware import harness
from tests.firmware.harness import Sim, eventually
from tests.firmware.net.web.serving import Served
from tests.ports import free_port
from tests.sweeps import sampled

# `colocube run`, with the virtual board for a Pi's. It takes the harness's arguments for `sim`.
RUN = """
import sys
from colocube_firmware.cli import colocube, run, sim
run.pi_board = sim.virtual_board
colocube(["run", *sys.argv[-4:]])
"""


@sampled("book", ["", "[book]\nseed = 0\n"])
def test_a_prop_with_no_seed_makes_one_for_good_and_says_so_until_it_is_printed(tmp_path, monkeypatch, book):
    prop = Served(None, f"http://127.0.0.1:{free_port()}", [])

    def faults():
        return [fault["part"] for fault in prop.get("/api/state").json()["faults"]]

    @contextmanager
    def started(toml=None):
        with Sim(tmp_path, toml) as process:
            assert process.url == prop.url
            assert book_mark(load_config(tmp_path / "config.toml").book.seed) in prop.get(manual).text
            yield load_config(tmp_path / "config.toml").book.seed

    manual = "/manual?level=lookup"
    monkeypatch.setattr(harness, "COLOCUBE", [sys.executable, "-c", RUN])
    with started(f"{book}[web]\nport = {prop.port}\n") as seed:
        assert seed
        eventually(lambda: faults() == ["book"])
    with started() as again:
        eventually(lambda: faults() == ["book"])
        assert prop.post("/api/book/printed", {}).status == 200
        eventually(lambda: faults() == [])
    with started() as once_more:
        assert (faults(), again, once_more) == ([], seed, seed)


def test_a_config_that_cannot_be_written_gets_the_same_book_at_every_start(tmp_path):
    first, second = (with_own_book(Config(), None, tmp_path)[0].book.seed for _ in range(2))
    assert first == second != 0


def test_a_config_that_has_lost_its_seed_gets_that_of_the_printed_pages_back(tmp_path):
    last_good.keep(tmp_path, b"[book]\nseed = 41\n")
    config, unprinted = with_own_book(Config(), tmp_path / "config.toml", tmp_path)
    assert (config.book.seed, load_config(tmp_path / "config.toml"), unprinted) == (41, config, False)
