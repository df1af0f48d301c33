import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from scorekeeper.faults import TooMany, Unavailable
from scorekeeper.hosting import typesetting
from scorekeeper.hosting.typesetting import Typesetters
from scorekeeper.rules.errors import Refusal
from tests.server import wait_for
from tests.visitor import pdf_pages


@pytest.fixture
def processes():
    """Those that the test has started. None may be left."""
    others = set(multiprocessing.active_children())

    def own():
        return set(multiprocessing.active_children()) - others

    yield own
    assert not own()


def test_it_carries_on_when_its_idle_process_was_killed(processes):
    with closing(Typesetters()) as typesetters:
        typesetters.typeset("one", "a4")
        (process,) = processes()
        process.kill()
        assert pdf_pages(typesetters.typeset("two", "a4")) == ["two"]


def test_a_long_pdf_holds_up_no_other_and_one_process_stays(processes):
    with closing(Typesetters()) as typesetters, ThreadPoolExecutor() as threads:
        typesetters.typeset("first", "a4")
        (busy,) = (psutil.Process(process.pid) for process in processes())
        busy.suspend()
        long = threads.submit(typesetters.typeset, "long", "a4")
        wait_for(lambda: typesetters._ready is None)
        assert pdf_pages(typesetters.typeset("short", "a4")) == ["short"]
        assert not long.done()
        busy.resume()
        assert pdf_pages(long.result()) == ["long"]
        assert len(processes()) == 1


@pytest.mark.usefixtures("processes")
def test_a_pdf_past_the_deadline_is_refused_and_its_process_ended():
    with pytest.raises(Refusal) as refused:
        Typesetters(seconds=0.05).typeset("<p>long" * 100_000, "a4")
    assert refused.value.fault is Unavailable.PDF_TOO_SLOW


def test_a_pdf_that_has_waited_past_the_deadline_is_dropped(monkeypatch):
    monkeypatch.setattr(typesetting, "MOST_AT_ONCE", 0)
    with pytest.raises(Refusal) as refused:
        Typesetters(seconds=0.01).typeset("late", "a4")
    assert refused.value.fault is TooMany.PDFS_AT_ONCE
