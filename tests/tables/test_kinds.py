import pytest

from tidenet.analyses.kinds import KINDS
from tidenet.errors import Refusal

TEXTS = {
    "dataset": "series,time (h),batch,a,b\nx,2,1,1,\nx,0,2,3,4\nx,0,1,5,6\ny,1,1,7,8\n",
    "network": "source,target,sign\na,b,1\nb,c,-1\n",
    "set": "gene,label\na,early\nb,late\n",
    "schedule": "name,start (h),end,series\ndrug,1,,x\ndiet,0,2,\n",
    "total": "sample,total\ns1,5\ns2,\n",
}


@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_a_record_is_loaded_as_it_was_saved(saved, tmp_path, kind):
    record = kind.read(saved(TEXTS[kind.name]))
    kind.save(record, tmp_path / "[new]")
    loaded = kind.load(tmp_path / "[new]")
    assert isinstance(loaded, kind.record)
    assert repr(loaded) == repr(record)
    assert isinstance(kind.preview(loaded), kind.preview_model)


def test_only_a_dataset_takes_a_sample_sheet(saved):
    with pytest.raises(Refusal, match="Only a dataset"):
        KINDS["set"].read(saved("a\n"), saved("sample,time\n", "sheet.csv"))


def test_the_preview_shows_the_design_and_the_gaps(read):
    preview = KINDS["dataset"].preview(read(TEXTS["dataset"])).model_dump()
    assert (preview["variables"], preview["samples"], preview["missing"]) == (2, 4, 1)
    assert (preview["times"], preview["time_unit"]) == ([0, 1, 2], "h")
    assert preview["series"] == [
        {"name": "x", "times": [0, 2], "replicates": [2, 1]},
        {"name": "y", "times": [1], "replicates": [1]},
    ]
    assert preview["heatmap"]["values"] == [[3, 5, 1, 7], [4, 6, None, 8]]


def test_the_heat_map_of_a_large_table_is_small_and_spans_it(read):
    rows = "".join(f"g{row},{row},-1\n" for row in range(1_000))
    heatmap = KINDS["dataset"].preview(read(f"gene,0,1\n{rows}")).heatmap
    shown = heatmap.variables
    assert (len(shown), shown[0], shown[-1]) == (60, "g0", "g999")


def test_a_network_given_as_a_dataset_is_called_so(saved):
    with pytest.raises(Refusal, match="holds networks"):
        KINDS["dataset"].read(saved("a\tpp\tb\n", "net.sif"))
