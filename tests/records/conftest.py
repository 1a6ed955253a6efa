import pytest

from tests.records.examples import new_records


@pytest.fixture(autouse=True)
def _with_a_key_store(key_store):
    pass


@pytest.fixture
def start():
    """Starts the app's records again, as after quitting."""
    started = []

    def again(*folder, **options):
        for earlier in started:
            earlier.close()
        started.append(new_records(*folder, **options))
        return started[-1]

    yield again
    for records in started:
        records.close()


@pytest.fixture
def records(start):
    return start()
