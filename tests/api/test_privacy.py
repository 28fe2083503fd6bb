"""Every route, called by the owner, by other people, by a guest and by nobody."""

import pytest

from tests.support.problems import problem_of
from tests.support.server import PASSWORD

FILES = {
    "dataset": "gene,0h,1h,2h,3h\na,1,2,3,5\nb,4,2,2,1\nc,1,3,1,2\n",
    "network": "source,target\na,b\nb,c\n",
    "set": "a\n",
    "schedule": "name,start\ndrug,3\n",
    "total": "total\n1\n2\n",
}
ALIASES = {"file": ("aliases.csv", "id,symbol\na,A1\nb,B1\nc,C1\n")}
# These take no credential, and are tested with the accounts.
OPEN = {"check_health", "sign_in", "check_welcome", "accept_welcome"}
FOR_GUESTS = {"get_me", "list_analyses", "get_run", "slice_table", "download_table"}
FOR_GUESTS |= {"download_sheet", "download_workbook", "download_record", "download_report"}
FOR_ADMINS = {"list_people", "invite_person", "create_password_link", "change_role"}
FOR_ADMINS |= {"delete_person"}


def upload_each(person):
    return {
        kind: person.api.post(f"/{kind}s", files={"file": ("a.csv", text)}).json()["id"]
        for kind, text in FILES.items()
    }


def diffusion(ids):
    return {"analysis": "diffuse", "inputs": {"network": ids["network"], "seeds": ids["set"]}}


def calls_on(ids):
    """For each operation: the values in its path, and its body. What destroys comes last."""
    run = {"id": ids["run"]}
    table = run | {"name": "scores"}
    aliases = {"id": ids["dataset"], "companion": "aliases"}
    calls = {name: ({}, {}) for name in ("get_me", "list_analyses", "list_examples", "list_runs")}
    for kind, text in FILES.items():
        calls[f"upload_{kind}"] = {}, {"files": {"file": ("b.csv", text)}}
        calls[f"list_{kind}s"] = {}, {}
        calls[f"get_{kind}"] = calls[f"download_{kind}"] = {"id": ids[kind]}, {}
        calls[f"reread_{kind}"] = {"id": ids[kind]}, {"json": {}}
    for name in (
        *("get_run", "follow_run", "cancel_run", "get_provenance", "get_sharing"),
        *("download_workbook", "download_record", "download_report"),
    ):
        calls[name] = run, {}
    return calls | {
        "download_design": ({"id": ids["dataset"]}, {}),
        "replace_companion": (aliases, {"files": ALIASES}),
        "download_companion": (aliases, {}),
        "remove_companion": (aliases, {}),
        "upload_example": ({"name": "circuit"}, {}),
        "estimate_run": ({}, {"json": diffusion(ids)}),
        "start_run": ({}, {"json": diffusion(ids), "headers": {"Idempotency-Key": "first"}}),
        "rename_run": (run, {"json": {"name": "mine"}}),
        "download_input": (run | {"number": 0}, {}),
        "get_agreement": (run | {"other": ids["run"]}, {}),
        "slice_table": (table, {}),
        "download_table": (table, {}),
        "download_sheet": (table, {}),
        "export_run_network": (run | {"format": "graphml"}, {}),  # here, it holds the upload
        "export_uploaded_network": ({"id": ids["network"], "format": "graphml"}, {}),
        "list_keys": ({}, {}),
        "create_key": ({}, {"json": {"name": "new"}}),
        "revoke_key": ({"id": ids["key"]}, {}),
        "list_people": ({}, {}),
        "invite_person": ({}, {"json": {"name": "invited"}}),
        "create_password_link": ({"id": ids["person"]}, {}),
        "change_role": ({"id": ids["person"]}, {"json": {"role": "member"}}),
        "delete_person": ({"id": ids["person"]}, {}),
        "share_run": (run, {}),
        "stop_sharing": (run, {}),
        "delete_run": (run, {}),
        **{f"delete_{kind}": ({"id": ids[kind]}, {}) for kind in FILES},
        "change_password": ({}, {"json": {"current": PASSWORD, "password": PASSWORD}}),
        "sign_out": ({}, {}),
    }


def with_a_run(person):
    ids = upload_each(person)
    started = person.api.post("/runs", json=diffusion(ids), headers={"Idempotency-Key": "first"})
    run = person.finish(started.raise_for_status().json()["id"])
    assert run["status"] == "succeeded", run["error"]
    return ids | {"run": run["id"]}


@pytest.fixture(scope="module")
def owner(hosted):
    return hosted.member("owner")


@pytest.fixture(scope="module")
def ids(owner):
    return with_a_run(owner)


def test_runs_build_on_and_compare_with_ones_own_only_and_go_with_their_owner(hosted, owner, ids):
    other = hosted.member("leaving")
    theirs = with_a_run(other)  # under the same idempotency key
    problem_of(other.api.get(f"/runs/{theirs['run']}/agreement/{ids['run']}"), 404)
    assert other.api.get("/runs", params={"subject": ids["network"]}).json()["items"] == []
    for borrowed in ({"set": ids["set"]}, {"network": ids["run"]}):
        for path in ("/runs", "/estimates"):
            refused = problem_of(other.api.post(path, json=diffusion(theirs | borrowed)), 422)
            assert refused["cause"].startswith("There is no")

    guest = hosted.client(other.api.post(f"/runs/{theirs['run']}/share").json()["secret"])
    sibling = other.api.post("/runs", json=diffusion(theirs)).json()["id"]
    problem_of(guest.get(f"/runs/{sibling}"), 404)
    other.finish(sibling)

    def folders():
        return [path for one in theirs.values() for path in hosted.data_dir.glob(f"*/{one}*")]

    assert len(folders()) == len(theirs)
    assert hosted.browser.delete(f"/people/{other.id}").status_code == 204
    assert folders() == []
    for client in (other.api, other.browser, guest):
        problem_of(client.get("/me"), 401)
    assert owner.run(ids["run"])["status"] == "succeeded"


def test_every_route_is_private(hosted, owner, ids):
    nobody, other = hosted.client(), hosted.member("other")
    routes = {
        operation["operationId"]: (method, path.removeprefix("/api/v1"))
        for path, methods in nobody.get(f"{hosted.url}/openapi.json").json()["paths"].items()
        for method, operation in methods.items()
    }
    person = hosted.browser.post("/people", json={"name": "managed"}).json()["person"]["id"]
    ids = ids | {"key": owner.browser.get("/keys").json()[0]["id"], "person": person}
    absent = {name: f"{number:032}" for number, name in enumerate(ids)}
    calls, calls_on_nothing = calls_on(ids), calls_on(absent)
    assert routes.keys() - OPEN == calls.keys(), "Say in `calls_on` how to call each route"
    guest = hosted.client(owner.api.post(f"/runs/{ids['run']}/share").json()["secret"])

    def call(client, name, calls=calls):
        (method, path), (values, body) = routes[name], calls[name]
        return client.request(method, path.format(**values), **body)

    is_shared = True
    for name in calls:
        problem_of(call(nobody, name), 401)
        if is_shared and name in FOR_GUESTS:
            assert call(guest, name).status_code == 200, name
        else:
            problem_of(call(guest, name), 404 if is_shared else 401)

        if name in FOR_ADMINS:
            problem_of(call(other.browser, name), 403)
        elif calls[name] != calls_on_nothing[name]:
            for outsider in (other.browser, hosted.browser):
                answer, expected = call(outsider, name), call(outsider, name, calls_on_nothing)
                problem_of(answer, 422 if name in ("start_run", "estimate_run") else 404)
                text = answer.text
                for thing in ids:
                    text = text.replace(ids[thing], absent[thing])
                assert text == expected.text, name
        else:
            answer = call(other.browser, name).raise_for_status()
            assert not [one for one in ids.values() if one in answer.text], name

        answer = call(hosted.browser if name in FOR_ADMINS else owner.browser, name)
        assert answer.is_success, (name, answer.text)
        if (listed := name.removeprefix("list_").removesuffix("s")) in ids:
            assert ids[listed] in answer.text, name
        if name == "share_run":
            problem_of(guest.get("/me"), 401)
            guest = hosted.client(answer.json()["secret"])
        is_shared &= name != "stop_sharing"
