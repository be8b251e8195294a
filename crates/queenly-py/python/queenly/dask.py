"""Counts on a Dask cluster, into the same ledger as the program's. Install it as `queenly[dask]`."""

import queue
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Never, TypeAlias, Unpack

try:
    from dask.system import CPU_COUNT
    from distributed import Client, Future, LocalCluster, get_worker
    from distributed.core import Status
    from tqdm.auto import tqdm
except ModuleNotFoundError as error:
    error.add_note("queenly.dask needs the extra: pip install 'queenly[dask]'")
    raise

from . import _arguments, _native
from ._arguments import FilePath
from ._batches import Batch, Batches
from ._count import recording, to_count
from ._puzzle import Problem, Puzzle, resolve
from ._rules import Rules

__all__ = ["count"]

_Result: TypeAlias = tuple[str, dict[int, list[int]], str, float]
"""The plan, the sums by block, what computed them, and the seconds that it took."""

_TASKS_PER_SLOT = 2
_RETRIES = 3
_CENSUS_SECONDS = 2.0
_BAR_HIDDEN_SECONDS = 0.5


def count(
    problem: Problem,
    client: Client | None = None,
    *,
    ledger: FilePath | None = None,
    plan: str | None = None,
    unique: bool = False,
    threads_per_task: int = 1,
    kernel: str | None = None,
    device: str | None = None,
    progress: bool | None = None,
    **rules: Unpack[Rules],
) -> int:
    """The number of solutions, counted by Dask's workers. Each of them needs `queenly` installed.

    Args:
        client: by default the current client, or else a cluster on this machine that lasts for the call.
        ledger: a file that records finished work. Only this process touches it.
        plan: the way that the count is cut into blocks, such as `ranks`. A ledger keeps its own. With `map`,
            `queenly.ledger.merge_map` then reads the solutions through each square from the ledger.
        unique: count the rotations and reflections of a solution as one.
        threads_per_task: leave it at 1 where Dask gives workers a thread for each core.
        kernel: force an instruction set, such as `scalar` or `avx2`.
        device: count on each worker's GPUs, such as `cuda`. Give such workers one thread.
        progress: whether to show a bar. By default, on a terminal and in a notebook.
        rules: as for `queenly.count`.
    """
    if client is not None and (not isinstance(client, Client) or client.asynchronous):
        raise TypeError("client must be a blocking distributed.Client")
    problem = resolve(problem, **rules)
    puzzle = to_count(problem)
    # Bad arguments fail here, and not on a worker.
    _native.Counter(puzzle, kernel, device, _arguments.job(threads_per_task), None)
    with ExitStack() as stack:
        if ledger is None:
            # No other run will share this ledger, so it can have the plan that suits a GPU.
            plan = plan or ("ranks" if device else None)
            ledger = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="queenly-"))) / "ledger"
        recorder = stack.enter_context(recording(ledger, puzzle, plan))
        if batches := Batches(recorder.work_left()):
            local_slots = 1 if device else max(1, CPU_COUNT // threads_per_task)
            cluster = client or stack.enter_context(_default_client(local_slots))
            bar = stack.enter_context(_bar(1 - batches.share_left, progress))

            def submit(batch: Batch, team: int) -> "Future[_Result]":
                blocks = _Blocks(recorder.plan(), batch.blocks)
                arguments = problem, blocks, team * threads_per_task, kernel, device
                return cluster.submit(_sum_blocks, *arguments, pure=False, retries=_RETRIES)

            largest_team = 1 if device or threads_per_task > 1 else recorder.threads_per_block()
            _drive(cluster, batches, submit, largest_team, recorder, bar)
        return recorder.total(unique, _arguments.job(None))


class _Blocks:
    """Some blocks of a plan, wrapped so that Dask does not search each of them for a dependency."""

    def __init__(self, plan: str, numbers: list[int]) -> None:
        self.plan = plan
        self.numbers = numbers


def _layout(worker_threads: list[int], largest_team: int) -> tuple[int, int, int]:
    """How many of a worker's threads a task takes, how many tasks can run at once, and how many to submit."""
    team = min(largest_team, min(worker_threads, default=1))
    slots = max(1, sum(threads // team for threads in worker_threads))
    # Dask takes a task for one thread, so it would start a team's spare task at once, with all its memory.
    return team, slots, slots * (_TASKS_PER_SLOT if team == 1 else 1)


def _drive(
    client: Client,
    batches: Batches,
    submit: Callable[[Batch, int], "Future[_Result]"],
    largest_team: int,
    recorder: _native.Recorder,
    bar: "tqdm[Never]",
) -> None:
    """Keeps the cluster busy, as it grows and shrinks."""
    in_flight: dict[Future[_Result], Batch] = {}
    finished: queue.SimpleQueue[Future[_Result]] = queue.SimpleQueue()
    (team, slots, most_in_flight), next_census = _layout([], 1), 0.0
    try:
        while batches or in_flight:
            if time.monotonic() >= next_census:
                team, slots, most_in_flight = _layout(list(client.nthreads().values()), largest_team)
                next_census = time.monotonic() + _CENSUS_SECONDS
            while batches and len(in_flight) < most_in_flight:
                batch = batches.take(slots)
                future = submit(batch, team)
                in_flight[future] = batch
                future.add_done_callback(finished.put)
            done = []
            with suppress(queue.Empty):
                done.append(finished.get(timeout=_CENSUS_SECONDS))
                done.extend(finished.get() for _ in range(finished.qsize()))
            for future, (plan, sums, engine, seconds) in zip(done, client.gather(done), strict=True):
                recorder.record(plan, sums, engine)
                batch = in_flight.pop(future)
                future.release()
                batches.timed(batch, seconds)
                bar.update(min(batch.share, 1 - bar.n))
    finally:
        for future in in_flight:
            future.release()


def _sum_blocks(
    problem: int | Puzzle, blocks: _Blocks, threads: int, kernel: str | None, device: str | None
) -> _Result:
    worker, started = get_worker(), time.perf_counter()
    key = worker.get_current_task()

    def stop_if_abandoned(_fraction: float) -> None:
        # Dask cannot interrupt a thread, and one block of a large board runs for minutes.
        task = worker.state.tasks.get(key)
        if worker.status in (Status.closing, Status.closed) or (task and task.state == "cancelled"):
            raise InterruptedError("the task is no longer wanted")

    counter = _native.Counter(to_count(problem), kernel, device, _arguments.job(threads), stop_if_abandoned)
    return blocks.plan, *counter.block_sums(blocks.plan, blocks.numbers), time.perf_counter() - started


@contextmanager
def _default_client(slots: int) -> Iterator[Client]:
    try:
        current = Client.current()
    except ValueError:
        current = None
    if current is not None:
        yield current
        return
    # Counting releases the GIL, so a worker in this process will do, and scripts need no `__main__` guard.
    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=slots,
            processes=False,
            memory_limit=None,
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def _bar(done: float, shown: bool | None) -> "tqdm[Never]":
    return tqdm(
        total=1.0,
        initial=max(0.0, done),
        disable=None if shown is None else not shown,
        bar_format="{bar} {percentage:5.1f}%  {elapsed} gone, about {remaining} left",
        smoothing=0,
        delay=_BAR_HIDDEN_SECONDS,
        leave=False,
    )
