import multiprocessing

import pytest

from derev_server.files import batches, runner, tasks, workers
from tests.campaigns import paste_campaign


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(runner, "ROWS_PER_WORKER", 10)
    monkeypatch.setattr(batches, "BATCH_REVIEWS", 20)


def test_two_workers_give_the_output_of_one(score, save, made_reviews, eager, monkeypatch):
    alone = score(save(made_reviews(300, 30) + paste_campaign()), "--jobs", "1").stdout_bytes
    assert b"reviewers#1" in alone
    monkeypatch.setattr(tasks, "detector_at", None)  # A spawned worker imports its own.
    assert score("in.csv", "--jobs", "2").stdout_bytes == alone
    assert not multiprocessing.active_children()


def test_a_small_file_starts_no_worker(score, save, made_reviews, monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_context", None)
    assert len(score(save(made_reviews()), "--jobs", "8").rows) == 60


def test_a_workers_error_is_one_line(score, save, made_reviews, eager):
    result = score(save(made_reviews()), "--jobs", "2", "--model", "absent", status=1)
    assert "absent" in result.stderr.splitlines()[-1]


def test_a_killed_worker_writes_nothing(score, save, made_reviews, eager, monkeypatch, folder):
    others, in_flight = set(multiprocessing.active_children()), workers.in_flight

    def kill_first(*arguments):
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        return in_flight(*arguments)

    monkeypatch.setattr(workers, "in_flight", kill_first)
    result = score(save(made_reviews()), "--jobs", "2", "-o", "out.csv", status=1)
    assert "worker process was stopped" in result.stderr
    assert not (folder / "out.csv").exists()
