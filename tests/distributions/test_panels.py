import numpy as np
import pytest

from elicitor.distributions.panels import finest_edges, gauss_legendre


def test_uneven_panels_integrate_a_polynomial_exactly():
    points, weights = gauss_legendre(np.array([0, 0.1, 1.5, 2]), 4)
    assert weights @ points**7 == pytest.approx(2**8 / 8)


def test_edges_are_as_close_as_the_finest_that_is_wanted_there():
    wanted = [np.array([0.0, 2, 4, 6]), np.array([2, 2.5, 3, 3.5, 4])]
    edges = finest_edges(wanted, np.unique(np.concatenate(wanted)))
    assert edges == pytest.approx([0, 2, 2.5, 3, 3.5, 4, 6])
