"""Keeps `make test` short. A test that repeats over many seeds, languages or sizes runs there on a sample."""

import pytest


def sampled(names, cases, keep=None, **options):
    """As `parametrize`. `make test` runs the cases in `keep`, or the first, and `make sweeps` the rest."""
    cases = list(cases)
    keep = cases[:1] if keep is None else keep
    assert keep
    assert all(case in cases for case in keep)
    params = [
        pytest.param(
            *(case if isinstance(names, tuple) else [case]), marks=[] if case in keep else pytest.mark.sweep
        )
        for case in cases
    ]
    return pytest.mark.parametrize(names, params, **options)
