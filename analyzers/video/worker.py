"""A thread beside the decoding one, which does its jobs in order and holds that one back when it falls behind."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class Worker:
    """A job's failure is raised by a later `send`, or by `wait`. Always `close`."""

    def __init__(self, name: str) -> None:
        self._pool = ThreadPoolExecutor(1, name)
        self._queued: deque[Future[None]] = deque()

    def send(self, job: Callable[[], None], most_queued: int) -> None:
        while self._queued and (self._queued[0].done() or len(self._queued) >= most_queued):
            self._queued.popleft().result()
        self._queued.append(self._pool.submit(job))

    def wait(self) -> None:
        while self._queued:
            self._queued.popleft().result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
