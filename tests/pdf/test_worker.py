import multiprocessing

import pytest

from scorekeeper.faults import TooMany, Unavailable
from scorekeeper.pdf.worker import PdfWorker
from scorekeeper.rules.errors import Refusal
from tests.visitor import pdf_pages


def test_it_carries_on_when_its_idle_process_was_killed():
    worker, others = PdfWorker(), set(multiprocessing.active_children())
    worker.typeset("one", "a4")
    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    assert pdf_pages(worker.typeset("two", "a4")) == ["two"]
    worker.close()
    assert set(multiprocessing.active_children()) <= others


def test_a_pdf_past_the_deadline_is_refused_and_its_process_ended():
    others = set(multiprocessing.active_children())
    with pytest.raises(Refusal) as refused:
        PdfWorker(seconds=0.05).typeset("<p>long" * 100_000, "a4")
    assert refused.value.fault is Unavailable.PDF_TOO_SLOW
    assert set(multiprocessing.active_children()) <= others


def test_a_pdf_that_has_waited_past_the_deadline_is_dropped():
    worker = PdfWorker(seconds=0.01)
    with worker._turn, pytest.raises(Refusal) as refused:
        worker.typeset("late", "a4")
    assert refused.value.fault is TooMany.PDFS_AT_ONCE
