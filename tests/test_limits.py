"""What a worker sends, and what is left of a job that is stopped."""

import time
from dataclasses import dataclass
from functools import partial

import pytest

from couloir.base.errors import LimitReached
from couloir.base.limits import More, SoFar, report, report_stage, run_job, run_limited


@dataclass(frozen=True)
class Count:
    numbers: tuple = ()
    reason: str = ""


def count(numbers):
    for number in numbers:
        yield More("numbers", number)


def count_round_another_count():
    yield More("numbers", 1)
    run_job(partial(count, [7, 8, 9]), Count())
    yield More("numbers", 2)
    time.sleep(600)


def test_a_stopped_job_leaves_its_own_result_and_nothing_of_a_job_inside_it():
    so_far = SoFar(Count())
    job = partial(run_job, count_round_another_count, Count())
    with pytest.raises(LimitReached):
        run_limited(job, so_far=so_far, cancelled=lambda: 2 in so_far.result.numbers)
    assert so_far.result == Count((1, 2))


def test_a_follower_is_told_the_last_item_even_if_the_job_ends_at_once():
    told = []
    result = run_limited(partial(run_job, partial(count, range(500)), Count()), so_far=SoFar(Count(), told.append))
    assert told[-1] == result == Count(tuple(range(500)))


def talk():
    report("reading")
    report_stage("step 1")
    report("a small job")
    report_stage("step 2")


def test_stages_silence_the_lines_of_small_jobs():
    lines = []
    run_limited(talk, on_line=lines.append)
    assert lines == ["reading", "step 1", "step 2"]
