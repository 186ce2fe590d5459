from functools import cache

import pytest

from deploy.installer import release, service

_CHECKOUT, _sources = release.SOURCE, release._sources
_sources_once = cache(_sources)


@pytest.fixture(autouse=True)
def console(monkeypatch):
    monkeypatch.setattr(service, "_console_answers", lambda config: True)


@pytest.fixture(autouse=True)
def checkout_listed_once(monkeypatch):
    """Listing its files was a third of each install, and no test changes them."""
    monkeypatch.setattr(
        release, "_sources", lambda: _sources_once() if release.SOURCE == _CHECKOUT else _sources()
    )
