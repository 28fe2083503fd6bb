import pytest

import tidenet
from tests.support.data import write_time_course


def test_a_result_has_its_tables_and_feeds_the_next_run(tmp_path):
    genes = write_time_course(tmp_path / "genes.tsv", variables=30)
    modules = tidenet.run("modules", genes, k=3)
    assert modules.tables["modules"]["module"].value_counts()["count"].to_list() == [10, 10, 10]

    inside = tidenet.run("network", genes, within=modules, module="M1", out=tmp_path / "inside")
    assert inside.tables["nodes"].height == 10
    assert (tmp_path / "inside" / "edges.tsv").exists()

    scratch = modules.folder
    del modules
    assert not scratch.exists()


@pytest.mark.parametrize(
    ("analysis", "options", "place"),
    [
        ("cluster", {}, "analysis"),
        ("modules", {"kk": 3}, "kk"),
        ("modules", {"samples": "absent.csv"}, "absent.csv"),
        ("modules", {"decimal": "dot"}, "decimal"),
        ("predict-expression", {}, "network"),
    ],
)
def test_a_mistake_is_refused(matrix_file, analysis, options, place):
    with pytest.raises(tidenet.Refusal) as refused:
        tidenet.run(analysis, matrix_file, **options)
    assert refused.value.place == place
