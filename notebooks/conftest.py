"""The notebooks run as tests, but not as quick ones."""

import pytest


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)
