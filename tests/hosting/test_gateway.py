"""No table waits for another's long requests."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug import Response
from werkzeug.test import create_environ

from scorekeeper.hosting.gateway import Gateway


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "/t/{}"), ("GET", "/tournaments/{}/ranking.pdf"), ("POST", "/api/tables/{}/sync")],
)
def test_one_table_cannot_take_every_thread(method, path):
    finish = threading.Event()

    def app(environ, start_response):
        if "slow" in environ["PATH_INFO"]:
            finish.wait()
        return Response()(environ, start_response)

    async def evening():
        gateway = Gateway(app)

        def ask(key):
            environ = create_environ(path.format(key), method=method)
            return asyncio.ensure_future(gateway.answer(environ, None))

        slow = [ask("slow") for _ in range(100)]
        try:
            status, _, _ = await asyncio.wait_for(ask("other"), 30)
        finally:
            finish.set()
        return {status} | {status for status, _, _ in await asyncio.gather(*slow)}

    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor() as threads:
        assert threads.submit(asyncio.run, evening()).result() == {200}
