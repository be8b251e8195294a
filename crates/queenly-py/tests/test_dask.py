"""Real clusters, on the loopback interface only."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
import queenly
import queenly.dask
from distributed import Client, LocalCluster
from queenly._batches import TASK_SECONDS, Batches

DRIVER = """
import sys, distributed, queenly.dask
queenly._batches.TASK_SECONDS = 0  # One block a task, so that a small count lasts long enough to be hurt.
print(queenly.dask.count(int(sys.argv[1]), distributed.Client(sys.argv[2]), ledger=sys.argv[3]))
"""


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def start():
    """Starts Python on some source, and sees to it that the process does not outlive the test."""
    started = []

    def start(source, *arguments):
        command = [sys.executable, "-c", source, *map(str, arguments)]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def records(path):
    return max(0, path.read_text().count("\n") - 4) if path.exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return outcome


def task_count(client):
    return len(client.cluster.scheduler.tasks)


def test_sizes_and_puzzles(client):
    assert [queenly.dask.count(n, client) for n in (1, 3, 8, 13)] == [1, 0, 92, 73712]
    assert queenly.dask.count(12, client, unique=True, kernel="scalar", threads_per_task=2) == 1787
    for puzzle in (queenly.Puzzle(12, [(0, 3)], [(5, 5)], [(7, 1)]), queenly.Puzzle(8, [(0, 0), (1, 1)])):
        assert queenly.dask.count(puzzle, client) == len(list(queenly.solutions(puzzle)))


def test_errors_reach_the_caller(client):
    with pytest.raises(ValueError, match="32"):
        queenly.dask.count(33, client)
    with pytest.raises(TypeError, match="Client"):
        queenly.dask.count(8, "an address")
    with pytest.raises(RuntimeError, match="cannot run"):
        queenly.dask.count(8, client, kernel="simd128")


def test_a_device_counts_where_there_is_one(client):
    try:
        assert queenly.count(11, device="opencl") == 2680
    except RuntimeError as error:
        with pytest.raises(RuntimeError, match=r"(?i)opencl"):
            queenly.dask.count(11, client, device="opencl")
        pytest.skip(f"no OpenCL device: {error}")
    assert queenly.dask.count(11, client, device="opencl") == 2680


def test_the_bar_shows_on_request(client, capsys, monkeypatch):
    monkeypatch.setattr(queenly.dask, "_BAR_HIDDEN_SECONDS", 0)
    assert queenly.dask.count(12, client, progress=True) == 14200
    assert "% " in capsys.readouterr().err
    assert queenly.dask.count(12, client) == 14200
    assert capsys.readouterr().err == ""


def test_a_count_outlives_a_worker_and_then_its_driver(client, start, program, tmp_path):
    ledger = tmp_path / "ledger"
    program("count", 17, "--shard", "1/50", "--ledger", ledger)
    by_program = records(ledger)
    workers = client.run(os.getpid)
    driver = start(DRIVER, 17, client.scheduler.address, ledger)

    wait_until(lambda: records(ledger) > by_program + 20)
    busy = wait_until(lambda: [address for address, tasks in client.processing().items() if tasks])
    os.kill(workers[busy[0]], signal.SIGKILL)
    at_loss = records(ledger)
    wait_until(lambda: records(ledger) > at_loss + 20)
    driver.kill()
    assert driver.communicate()[0] == ""
    assert program("ledger", "merge", ledger).returncode == 3

    before = ledger.read_text()
    assert queenly.dask.count(17, client, ledger=ledger) == 95815104
    assert ledger.read_text().startswith(before[: before.rindex("\n")])
    assert program("count", 17, "--ledger", ledger).stdout == "95815104\n"
    assert program("ledger", "audit", ledger, "--sample", 10).returncode == 0
    client.wait_for_workers(2)


def test_a_vast_count_keeps_few_tasks_and_ctrl_c_frees_the_workers(client, start, tmp_path):
    wait_until(lambda: task_count(client) == 0)
    driver = start(DRIVER, 28, client.scheduler.address, tmp_path / "ledger")
    wait_until(lambda: task_count(client) > 0)
    for _ in range(100):
        assert task_count(client) <= 8
        time.sleep(0.02)
    driver.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in driver.communicate(timeout=30)[1]
    wait_until(lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.executing)).values()))


def test_the_default_cluster_needs_no_main_guard(start):
    driver = start("import queenly.dask; print(queenly.dask.count(15))")
    assert driver.communicate(timeout=120) == ("2279184\n", "")


def test_the_default_cluster_listens_on_loopback_only_and_obeys_ctrl_c(start, tmp_path):
    ledger = tmp_path / "ledger"
    driver = start("import sys, queenly.dask; queenly.dask.count(22, ledger=sys.argv[1])", ledger)
    wait_until(lambda: records(ledger) > 0)
    sockets = psutil.Process(driver.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
    driver.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in driver.communicate(timeout=30)[1]


def test_batches_hold_every_block_once_and_last_seconds():
    whole_seconds, work = 3600, [(block, (1 + block % 7) / 400_000) for block in range(100_000)]
    batches, taken = Batches(work), []
    while batches:
        taken.append(batches.take(slots=8))
        batches.timed(taken[-1], taken[-1].share * whole_seconds)
    assert [block for batch in taken for block in batch.blocks] == [block for block, _ in work]
    assert max(batch.share for batch in taken) * whole_seconds <= TASK_SECONDS * 1.001
    assert len(taken) < 1.2 * whole_seconds / TASK_SECONDS


def test_a_ledger_of_either_plan_is_finished_on_its_own(client, program, tmp_path):
    for plan in ["ranks", "necklaces"]:
        assert (
            program("count", 14, "--plan", plan, "--shard", "1/2", "--ledger", tmp_path / plan).returncode
            == 0
        )
        assert queenly.dask.count(14, client, ledger=tmp_path / plan) == 365596
        assert queenly.ledger.status(tmp_path / plan)["plan"] == plan
    with pytest.raises(ValueError, match="plan of ranks"):
        queenly.dask.count(14, client, ledger=tmp_path / "ranks", plan="necklaces")


def test_tasks_that_share_memory_take_several_threads_and_never_wait_on_a_worker():
    assert queenly.dask._layout([16, 16], 1) == (1, 32, 64)
    assert queenly.dask._layout([16, 16], 8) == (8, 4, 4)
    assert queenly.dask._layout([4, 16], 8) == (4, 5, 5)
    assert queenly.dask._layout([], 8) == (1, 1, 2)


def test_other_rules_and_maps_are_shared_out_too(client, tmp_path):
    assert queenly.dask.count(17, client, rules="toroidal") == 140692
    most = {"rules": "super", "place": "most"}
    assert queenly.dask.count(6, client, **most) == queenly.count(6, **most)
    ledger = tmp_path / "map"
    queenly.ledger.count_shard(11, (1, 2), ledger, plan="map", rules="super")
    assert queenly.ledger.merge_map(ledger) is None
    assert queenly.dask.count(11, client, ledger=ledger, rules="super") == 44
    expected = queenly.count_map(11, rules="super").tolist()
    assert queenly.ledger.merge_map(ledger).tolist() == expected
    assert queenly.count_map(11, rules="super", ledger=ledger).tolist() == expected
    assert queenly.ledger.audit(ledger, sample=5)
