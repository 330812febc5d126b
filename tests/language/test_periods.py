from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from townsfolk.language.periods import mentions_in, periods_in

WEDNESDAY = datetime(2026, 3, 11, 15)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("yesterday", ["2026-03-10/2026-03-11"]),
        ("the day before yesterday", ["2026-03-09/2026-03-10"]),
        ("last night", ["2026-03-10 17:00/2026-03-11 06:00"]),
        ("this morning", ["2026-03-11 03:00/2026-03-11 12:00"]),
        ("Last week", ["2026-03-02/2026-03-09"]),
        ("last weekend", ["2026-03-07/2026-03-09"]),
        ("next month", ["2026-04-01/2026-05-01"]),
        ("two months ago", ["2026-01-01/2026-02-01"]),
        ("in 3 days", ["2026-03-14/2026-03-15"]),
        ("over the past two weeks", ["2026-02-25/2026-03-11 15:00"]),
        ("last Friday", ["2026-03-06/2026-03-07"]),
        ("on Friday", ["2026-03-06/2026-03-07", "2026-03-13/2026-03-14"]),
        ("in May", ["2025-05-01/2025-06-01", "2026-05-01/2026-06-01"]),
        ("in March", ["2026-03-01/2026-04-01"]),
        ("last December", ["2025-12-01/2026-01-01"]),
        ("in July 2023", ["2023-07-01/2023-08-01"]),
        ("on the 8th of May, 2023", ["2023-05-08/2023-05-09"]),
        ("in 1854", ["1854-01-01/1855-01-01"]),
        ("Wednesday, March 11, from 2pm to 3:30pm", ["2026-03-11 14:00/2026-03-11 15:30"]),
        ("at 4pm", ["2026-03-11 16:00/2026-03-11 16:01"]),
        ("May I? This may hurt. April came in May's cart with 2000 eggs.", []),
        ("February 30", []),
    ],
)
def test_a_time_is_read_against_the_moment_it_was_said(text, meant):
    expected = [tuple(map(datetime.fromisoformat, period.split("/"))) for period in meant]
    assert [(period.start, period.end) for period in periods_in(text, WEDNESDAY)] == expected


def test_since_and_before_leave_one_end_open():
    [since], [before] = (
        periods_in(f"{word} March 2026", WEDNESDAY) for word in ("since", "before")
    )
    assert since.start == datetime(2026, 3, 1) and since.end == datetime.max
    assert (before.start, before.end) == (datetime.min, since.start)


def test_only_words_that_move_with_the_day_are_relative():
    found = mentions_in("Yesterday, on Wednesday, on March 2 and next week", WEDNESDAY)
    assert [mention.relative for mention in found] == [True, False, False, True]


PIECES = "in last next since the past 0 31 999 years days ago May Feb 9999 2026-13-45 25:61 5pm to"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=8), st.integers(2, 9998))
def test_no_words_fail_or_give_a_period_that_ends_before_it_starts(words, year):
    periods = periods_in(" ".join(words), datetime(year, 2, 28, 12))
    assert all(period.start <= period.end for period in periods)
