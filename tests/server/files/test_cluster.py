import os
import signal
import socket

import duckdb
import pytest

from derev_server.files import batches, cluster
from tests.campaigns import paste_campaign

distributed = pytest.importorskip("distributed")


def test_a_worker_killed_midway_changes_nothing(score, save, made_reviews, monkeypatch, folder):
    monkeypatch.setattr(batches, "BATCH_REVIEWS", 50)
    duckdb.read_csv(save(made_reviews(2000, 40) + paste_campaign())).write_parquet("in.parquet")
    score("in.parquet", "-o", "here.parquet", "--summary", "here.csv", "--jobs", "1")
    in_flight, killed = cluster.in_flight, []
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=folder,
        ) as local,
        distributed.Client(local, set_as_default=False) as watcher,
    ):
        processes = watcher.run(os.getpid)

        def with_a_kill(*arguments):
            for done, scores in enumerate(in_flight(*arguments)):
                busy = [address for address, tasks in watcher.processing().items() if tasks]
                if done >= 5 and busy and not killed:
                    killed.append(processes[busy[0]])
                    os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))
                yield scores

        monkeypatch.setattr(cluster, "in_flight", with_a_kill)
        address = local.scheduler_address
        score("in.parquet", "-o", "there.parquet", "--summary", "there.csv", "--scheduler", address)
        assert killed
        assert killed[0] not in watcher.run(os.getpid).values()
    here, there = (duckdb.sql(f"FROM '{name}.parquet'").fetchall() for name in ("here", "there"))
    assert here == there
    assert len(there) == 2072
    assert any("reviewers#1" in str(row) for row in there)
    assert (folder / "here.csv").read_bytes() == (folder / "there.csv").read_bytes()


def test_a_scheduler_that_does_not_answer_gets_one_line(score, save, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = score(save([{"text": "Fine"}]), "--scheduler", address, status=1)
    assert result.stderr == f"Error: No Dask scheduler answers at {address}.\n"
