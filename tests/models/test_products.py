import numpy as np
import pytest

from townsfolk.models.embedded.convert.products import products, spiky_product
from townsfolk.models.embedded.openvino_import import op, openvino


@pytest.fixture(autouse=True, params=[True, False], ids=["product", "convolution"])
def either_kernel(request, monkeypatch):
    monkeypatch.setattr(
        "townsfolk.models.embedded.convert.products._has_fast_products", lambda: request.param
    )


def errors(product, rows, matrix):
    given = op.parameter([-1, 1, rows.shape[1]], np.float32)
    model = openvino.Model([product(given, matrix)], [given])
    settings = {"INFERENCE_PRECISION_HINT": "f32"}
    found = openvino.Core().compile_model(model, "CPU", settings)(rows[:, None])[0][:, 0]
    return found - rows @ matrix.T


@pytest.mark.parametrize("width", [192, 512])
def test_a_product_in_bytes_is_close_for_rows_of_any_size_with_outliers(width):
    chance = np.random.default_rng(width)
    matrix = chance.standard_normal((96, width), np.float32)
    sizes = np.float32([[1e-4], [1], [1e4]])
    rows = chance.standard_normal((3, width), np.float32) * sizes
    rows[:, 7] *= 60
    matrix[:, 7] /= 10
    wrong = errors(lambda *both: products(*both)[0], rows, matrix)
    assert (wrong.std(1) < 0.03 * (rows @ matrix.T).std(1)).all()


def test_a_spike_does_not_drown_the_rest_of_its_row():
    chance = np.random.default_rng(0)
    matrix, rows = (chance.standard_normal((n, 512), np.float32) for n in (96, 2))
    usual = (rows @ matrix.T).std()
    matrix[3, 40], rows[0, 40] = 70, 2000
    assert errors(spiky_product, rows, matrix).std() < 0.03 * usual
