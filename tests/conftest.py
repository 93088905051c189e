import os

import pytest
from hypothesis import HealthCheck, settings

import pybridge as pb
from pybridge.r import session

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    """Live tests skip, with the reason, where R or a package is missing. In CI only UncertainInterval may be."""
    for mark in item.iter_markers("r"):
        try:
            session.require(mark.args)
        except pb.RUnavailableError as error:
            if os.environ.get("CI") and "UncertainInterval" not in str(error):
                raise
            pytest.skip(str(error))


@pytest.fixture(scope="session")
def study():
    return pb.simulated_screening(900)


@pytest.fixture(scope="session")
def cohort():
    return pb.simulated_cohort(1200)
