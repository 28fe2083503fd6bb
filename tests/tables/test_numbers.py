import re

import numpy as np
import pytest

from tidenet.errors import Refusal


def table(*cells):
    rows = "".join(f"g{row}\t{cell}\t7\n" for row, cell in enumerate(cells))
    return f"gene\t0\t1\n{rows}"


@pytest.mark.parametrize("marker", ["", " ", "NA", "n/a", "NaN", "#N/A", "null", "-", ".", "n.d."])
def test_missing_markers_are_gaps(read, marker):
    np.testing.assert_array_equal(read(table(1, marker)).values[:, 0], [1, np.nan])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1E-3", " +2 ", ".5", "\N{FULLWIDTH DIGIT FOUR}"], [0.001, 2, 0.5, 4]),
        (["1,5", "1,234", "-2,5e2"], [1.5, 1.234, -250]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234,5", "1.000", "0,5"], [1234.5, 1000, 0.5]),
        (["1 234,5", "12'000"], [1234.5, 12000]),
        (["1.234", "5.678"], [1.234, 5.678]),
    ],
)
def test_the_numbers_together_show_the_decimal_mark(read, cells, values):
    assert read(table(*cells)).values[:, 0].tolist() == values


@pytest.mark.parametrize(("cell", "point", "comma"), [("1,200", 1200, 1.2), ("1.200", 1.2, 1200)])
def test_numbers_that_fit_either_mark_need_the_users_word(read, cell, point, comma):
    with pytest.raises(Refusal, match=r"line 3, column 2.*'decimal'"):
        read(table(35, cell))
    assert read(table(35, cell), decimal="point").values[1, 0] == point
    assert read(table(35, cell), decimal="comma").values[1, 0] == comma


@pytest.mark.parametrize(
    "cell", ["inf", "-Inf", "1e999", "#DIV/0!", "<0.1", "ca. 3", "2,5", "1.2.3"]
)
def test_a_cell_that_is_no_finite_number_is_named(read, cell):
    with pytest.raises(Refusal, match=re.escape(f"data.csv, line 4, column 2 ('0'): '{cell}'")):
        read(table(1.5, 2.5, cell))


def test_a_time_full_of_text_is_not_mistaken_for_an_annotation(read):
    with pytest.raises(Refusal, match="'5%' is not a number"):
        read(table("5%", "6%"))
