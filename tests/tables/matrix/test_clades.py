import pytest

from tidenet.errors import Question, Refusal

NESTED = """clade_name\t0\t6
UNCLASSIFIED\t10\t20
k__B\t90\t80
k__B|g__Blautia\t60\t30
k__B|g__Blautia|s__Blautia_obeum\t40\t30
k__B|g__Blautia|s__Blautia_obeum|t__SGB1\t40\t30
k__B|g__Blautia|s__Blautia_luti\t20\t0
k__B|g__Dorea\t30\t50
k__B|g__Dorea|s__Dorea_sp\t30\t50
"""


@pytest.mark.parametrize("between", ["|", ";", "; "])
def test_species_are_used_with_what_is_unclassified(read, between):
    dataset = read(NESTED.replace("|", between))
    assert dataset.values.tolist() == [[10, 20], [40, 30], [20, 0], [30, 50]]
    assert list(dataset.aliases.values()) == [("Blautia_obeum",), ("Blautia_luti",), ("Dorea_sp",)]
    assert dataset.choices["rank"] == ["kingdom", "genus", "species", "strain"]


def test_the_user_picks_the_rank(read):
    assert read(NESTED, rank="Genus").values.tolist() == [[10, 20], [60, 30], [30, 50]]
    with pytest.raises(Refusal) as refused:
        read(NESTED, rank="order")
    assert refused.value.question == Question("rank", ["kingdom", "genus", "species", "strain"])


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ({"k__B": 9, "k__B|p__F": 9, "k__B|p__F|g__D": 4}, ["k__B|p__F"]),
        ({"B": 9, "B;F": 5, "B;P": 4}, ["B;F", "B;P"]),
        ({"UNMAPPED": 1, "PWY": 9, "PWY|g__D.s__D_sp": 9}, ["UNMAPPED", "PWY"]),
        ({"k__B": 1, "k__B;p__F": 5, "k__B;p__P": 4}, None),
        ({"P1": 9, "P1;P2": 5, "P3;P4": 4}, None),
    ],
)
def test_the_default_rank_and_tables_that_only_look_nested(read, rows, kept):
    dataset = read("id\t0\t6\n" + "".join(f"{name}\t{n}\t{n}\n" for name, n in rows.items()))
    assert list(dataset.variables) == (kept or list(rows))
