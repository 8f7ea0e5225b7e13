from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tfbdd.model.caching import cached_property


class Meeting:
    def __init__(self, barrier):
        self._barrier = barrier
        self.times = 0

    @cached_property
    def position(self):
        self.times += 1
        return self._barrier.wait(timeout=10)


def test_two_threads_can_work_out_one_property_at_once_and_each_result_is_kept():
    barrier = Barrier(2)
    meetings = [Meeting(barrier), Meeting(barrier)]
    with ThreadPoolExecutor(2) as pool:
        positions = list(pool.map(lambda each: each.position, meetings))
    assert sorted(positions) == [0, 1]
    assert [(each.position, each.times) for each in meetings] == [(each, 1) for each in positions]
