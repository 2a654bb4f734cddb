import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import balance
import pytest
from distributed import LocalCluster

from bubblegames import arena, fly


@pytest.mark.filterwarnings("default")
def test_a_process_pool_and_a_dask_cluster_report_what_one_process_does(tmp_path):
    config = fly.Config()
    expected = str(arena.simulate(fly, config, fly.bot(config), seeds=20))
    command = [sys.executable, balance.__file__, "fly", "--players", "2", "--seeds", "20"]
    with LocalCluster(n_workers=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None) as cluster:
        for extra in (["--plot", "pool.png"], ["--plot", "dask.png", "--dask", cluster.scheduler_address]):
            run = subprocess.run([*command, *extra], cwd=tmp_path, capture_output=True, text=True, check=True)
            assert expected in run.stdout
            assert "20/20" in run.stderr
            assert (tmp_path / extra[1]).read_bytes().startswith(b"\x89PNG")


def test_the_card_that_alone_can_win_is_ranked_first(capsys):
    deck = fly.Deck(
        items=[
            fly.Item("Dart", "surface", [fly.Damage(2)], copies=4),
            fly.Item("Tea", "deep", [fly.Gain(1)]),
        ],
        events=[fly.PondEvent("Sun", [fly.Shrink()])],
        attacks=[fly.Attack("Nip", "deep", [fly.Hurt(1)])],
        pondsters=[fly.Pondster("Newt", 2)],
    )
    with ThreadPoolExecutor(1) as pool:
        balance.rank_cards(fly, fly.Config(deck=deck), 10, pool)
    first, *others = capsys.readouterr().out.splitlines()[2:]
    assert (first[:7], first[-14:], len(others)) == ("+100.0%", "'Dart' (items)", 2)
