import pytest

from deploy.installer import service


@pytest.fixture(autouse=True)
def console(monkeypatch):
    monkeypatch.setattr(service, "_console_answers", lambda config: True)
