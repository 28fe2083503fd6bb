import hashlib

import pytest

from tests.support.problems import problem_of

TABLE = b"gene,wa,xb,yc,zd\ng1,1.5,2,3,5\ng2,4,3,1,0\ng3,1,5,2,2\n"
SHEET = b"sample,time\nwa,pre\nxb,1\nyc,2\nzd,4\n"


@pytest.fixture
def path(server):
    answer = server.api.post("/datasets", files={"file": ("t.csv", TABLE)}, data={"values": "log"})
    return f"/datasets/{answer.json()['id']}"


def put(server, path, content, **options):
    return server.api.put(path, files={"file": ("given.csv", content)}, data=options)


def test_a_sample_sheet_is_questioned_replaced_and_removed(server, path):
    before = server.api.get(path).json()
    asked = problem_of(put(server, f"{path}/samples", SHEET), 422)
    assert asked["question"] == {"option": "times", "choices": ["pre"]}
    assert server.api.get(path).json() == before

    timed = put(server, f"{path}/samples", SHEET, times="pre=-1").json()
    assert (timed["times"], timed["reading"]["values"]) == ([-1, 1, 2, 4], "log")
    assert server.api.get(f"{path}/samples").content == SHEET

    other = put(server, f"{path}/samples", SHEET.replace(b"pre", b"0"), times="").json()
    assert (other["times"], other["reading"]["times"]) == ([0, 1, 2, 4], None)
    assert server.api.delete(f"{path}/samples").json() == before
    problem_of(server.api.get(f"{path}/samples"), 404)
    assert len(list((server.data_dir / "uploads" / before["id"]).glob("*/"))) == 2


@pytest.mark.parametrize(
    "table",
    [
        b"gene,WT_0h_A,WT_0h_B,WT_6h_A,KO_0h_A,KO_6h_A\na,1.5,2,3,4,5\nb,5,3,4,2,1\n",
        b"gene,0,0,5,5,9,9\na,1.5,2,3,4,5,6\nb,5,3,4,2,1,0\n",
        b"subject,diet,batch,day,a\n1,x,b1,0,1.5\n1,x,b2,1,2\n2,y,b1,0,3\n2,y,b2,1,4\n",
    ],
    ids=["headers", "repeated headers", "tidy"],
)
def test_the_downloaded_design_reads_back_as_it_is(server, table):
    first = server.api.post("/datasets", files={"file": ("t.csv", table)}).json()
    path = f"/datasets/{first['id']}/samples"
    again = put(server, path, server.api.get(f"{path}.tsv").content).json()
    assert (again.get("sheet"), again.get("time_unit")) == (first["sheet"], first["time_unit"]), (
        again
    )


def test_a_run_keeps_the_files_that_it_was_accepted_with(server, matrix_file):
    aliases = b"gene,symbol\ng0,RB1\ng1,TP53\n"
    files = {"file": ("genes.tsv", matrix_file.read_bytes()), "aliases": ("symbols.csv", aliases)}
    dataset = server.api.post("/datasets", files=files).json()
    assert (dataset["aliases"], dataset["aliases_name"]) == (2, "symbols.csv")
    process = server.descendant("tidenet_worker.job")
    process.suspend()
    try:
        run = server.start("changes", {"data": dataset["id"]})
        put(server, f"/datasets/{dataset['id']}/aliases", aliases.replace(b"RB1", b"MYC"))
        assert server.api.delete(f"/datasets/{dataset['id']}/aliases").json()["aliases"] == 0
    finally:
        process.resume()
    assert server.finish(run)["status"] == "succeeded"
    found = server.api.get(f"/runs/{run}/tables/variables", params={"where": "alias:eq:RB1"})
    assert found.json()["columns"]["variable"] == ["g0"]
    origin = server.api.get(f"/runs/{run}/run.json").json()["inputs"]["data"]
    assert origin["aliases"]["sha256"] == hashlib.sha256(aliases).hexdigest()
