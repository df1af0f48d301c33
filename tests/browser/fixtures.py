import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phone import PATIENCE_MS, Phone, launch

expect.set_options(timeout=PATIENCE_MS)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright, light=True)


@pytest.fixture
def new_phone(browser, server):
    """A script error or a breach of the content policy on any phone fails the test."""
    phones = []

    def make(on=server, **options):
        phones.append(Phone(browser, on.port, **options))
        return phones[-1]

    yield make
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
