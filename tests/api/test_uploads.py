import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.command import tidenet
from tests.support.data import write_time_course
from tests.support.problems import problem_of
from tests.support.server import Server, wait_for


def stored(server):
    return sorted((server.data_dir / "uploads").glob("*"))


def test_an_upload_is_kept_untouched_and_read_as_inspect_reads_it(server, dataset, matrix_file):
    answer = server.api.get(f"/datasets/{dataset}").json()
    inspected = json.loads(tidenet("inspect", matrix_file, "--json").stdout)
    assert (answer["file_name"], answer["variables"], answer["samples"]) == ("genes.tsv", 120, 12)
    assert answer | inspected == answer
    assert server.api.get(f"/datasets/{dataset}/file").content == matrix_file.read_bytes()


def test_a_file_name_is_only_a_label(server, matrix_file):
    name = "../../<b>é.tsv"
    answer = server.api.post("/datasets", files={"file": (name, matrix_file.read_bytes())})
    assert answer.json()["file_name"] == name
    assert not list(server.data_dir.parent.rglob("*é.tsv"))
    headers = server.api.get(f"/datasets/{answer.json()['id']}/file").headers
    assert headers["content-disposition"] == "attachment; filename*=utf-8''_.._%3Cb%3E%C3%A9.tsv"
    assert headers["content-type"] == "application/octet-stream"


def test_a_bad_file_is_refused_by_name_and_leaves_nothing(server):
    before = stored(server)
    answer = server.api.post("/datasets", files={"file": ("empty.csv", b"")})
    assert "empty.csv" in problem_of(answer, 422)["place"]
    assert stored(server) == before


def test_a_request_without_a_file_is_refused(server):
    answer = server.api.post("/datasets", data={"orientation": "rows"})
    assert "file" in problem_of(answer, 422)["place"]


def test_a_file_without_times_is_accepted_but_runs_only_with_a_sample_sheet(server):
    table = b"gene,wa,xb,yc,zd\ng1,1,2,3,5\ng2,4,3,1,0\ng3,1,5,2,2\n"
    bare = server.api.post("/datasets", files={"file": ("t.csv", table)}).json()
    assert bare["times"] is None
    answer = server.api.post("/runs", json={"analysis": "modules", "inputs": {"data": bare["id"]}})
    assert "when its samples were taken" in problem_of(answer, 422)["cause"]

    sheet = b"sample,time\nwa,0\nxb,1\nyc,2\nzd,4\n"
    files = {"file": ("t.csv", table), "samples": ("sheet.csv", sheet)}
    timed = server.api.post("/datasets", files=files).json()
    assert (timed["times"], timed["samples_name"]) == ([0, 1, 2, 4], "sheet.csv")


def test_an_upload_can_be_read_another_way(server, tmp_path):
    file = tmp_path / "tidy.csv"
    rows = [f"{series},{time},{time + 1},{time**2}" for series in "ab" for time in range(4)]
    file.write_text("\n".join(["series,time,x,y", *rows]))
    path = f"/datasets/{server.upload(file, repeats='replicates')}"
    assert len(server.api.get(path).json()["series"]) == 1
    again = server.api.put(f"{path}/reading", json={"repeats": "series"}).json()
    assert (len(again["series"]), again["reading"]["repeats"]) == (2, "series")
    problem_of(server.api.put(f"{path}/reading", json={"repeats": "twice"}), 422)
    assert server.api.get(path).json() == again


def test_lists_are_paged_newest_first_and_keep_kinds_apart(server, dataset, tmp_path):
    file = tmp_path / "names.txt"
    file.write_text("g1\ng2\n")
    ids = [server.upload(file, "sets") for _ in range(3)]
    first = server.api.get("/sets", params={"limit": 2}).json()
    second = server.api.get("/sets", params={"limit": 500, "before": first["next"]}).json()
    listed = [item["id"] for item in first["items"] + second["items"]]
    assert (listed[:3], second["next"]) == (ids[::-1], None)
    assert dataset not in listed
    problem_of(server.api.get(f"/datasets/{ids[0]}"), 404)


def test_deleting_a_dataset_deletes_its_runs_and_their_files(server, matrix_file):
    dataset = server.upload(matrix_file)
    run = server.finish(server.start("modules", {"data": dataset}, k=3))["id"]
    assert list(server.data_dir.rglob(f"{run}*"))
    assert server.api.delete(f"/datasets/{dataset}").status_code == 204
    problem_of(server.api.get(f"/datasets/{dataset}"), 404)
    problem_of(server.api.get(f"/runs/{run}"), 404)
    assert not [*server.data_dir.rglob(f"{run}*"), *server.data_dir.rglob(dataset)]


def test_every_example_becomes_a_dataset(server):
    listed = server.api.get("/examples").json()
    assert listed
    for example in listed:
        answer = server.api.post(f"/examples/{example['name']}")
        assert answer.status_code == 201
        assert answer.json()["times"]
    problem_of(server.api.post("/examples/none"), 404)


def test_uploads_are_held_to_the_limits(tmp_path, matrix_file):
    large = write_time_course(tmp_path / "large.tsv", variables=20_000)
    with Server(tmp_path / "data", max_upload_mb=1, max_read_seconds=1) as server:
        answer = server.api.post("/datasets", files={"file": ("large.tsv", large.read_bytes())})
        assert "1 MB" in problem_of(answer, 413)["cause"]

        server.descendant("tidenet.store.reader").suspend()
        answer = server.api.post("/datasets", files={"file": ("a.tsv", matrix_file.read_bytes())})
        assert "seconds" in problem_of(answer, 422)["cause"]
        assert not stored(server)


def test_other_requests_are_answered_while_a_file_is_read(server, matrix_file):
    readers = [one for one in server.descendants() if "tidenet.store.reader" in one.cmdline()]
    before = stored(server)
    with ThreadPoolExecutor() as threads, ExitStack() as held:
        for reader in readers:
            reader.suspend()
            held.callback(reader.resume)
        upload = threads.submit(server.upload, matrix_file)
        wait_for(lambda: stored(server) != before, "the file to arrive")
        assert server.api.get("/datasets").status_code == 200
        assert not upload.done()
    assert server.api.get(f"/datasets/{upload.result()}").json()["variables"] == 120
