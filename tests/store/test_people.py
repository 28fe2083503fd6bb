from datetime import timedelta

import pytest
from sqlalchemy import event, update

from tidenet.store.credentials import holder
from tidenet.store.models import Credential, Purpose, Role, Run, Upload, now
from tidenet.store.passwords import DeadLink, follow_link, invited_by
from tidenet.store.people import password_link, people, remove_person


def secret_for_first_admin(store):
    return password_link(store, None).partition("#")[2]


def test_the_first_admin_takes_over_earlier_data_and_takes_it_along_when_removed(store):
    with store.transaction() as session:
        session.add(Upload(id="u", kind="dataset", origin={}, counts={}, parsed="p"))
        session.flush()
        session.add(Run(id="r", analysis="a", parameters={}, inputs={}, request_hash=""))
    replaced, secret = secret_for_first_admin(store), secret_for_first_admin(store)
    follow_link(store, secret, "first", "password")
    for dead in (replaced, secret):
        with pytest.raises(DeadLink):
            follow_link(store, dead, "second", "password")
    [admin] = people(store)
    assert (admin.name, admin.role, admin.password_hash[:10]) == ("first", Role.admin, "$argon2id$")
    rows = ((Upload, "u"), (Run, "r"))
    assert all(store.of(admin.id).find(*row) and not store.find(*row) for row in rows)
    remove_person(store, admin)
    assert not any(store.of(admin.id).find(*row) for row in rows)
    assert not people(store)


def test_links_and_sessions_expire(store):
    session_secret = follow_link(store, secret_for_first_admin(store), "a", "password").session
    link = password_link(store, people(store)[0]).partition("#")[2]
    assert holder(store, session_secret, Purpose.session)[1].name == invited_by(store, link).name
    with store.transaction() as session:
        dated = update(Credential).where(Credential.expires_at < now() + timedelta(days=15))
        session.execute(dated.values(expires_at=now()))
    assert holder(store, session_secret, Purpose.session) is None
    with pytest.raises(DeadLink):
        invited_by(store, link)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_each_list_is_read_in_order_from_an_index(store):
    sent = []
    event.listen(store.engine, "before_cursor_execute", lambda *call: sent.append(call[2:4]))
    for index, table, conditions in (
        ("ix_runs_owner_id", Run, []),
        ("ix_runs_subject_id", Run, [Run.subject_id == "u"]),
        ("ix_uploads_owner_id", Upload, [Upload.kind == "set"]),
    ):
        store.of("somebody").page(table, *conditions, before=9, limit=5)
        query, values = sent[-1]
        with store.engine.connect() as connection:
            [step] = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values)
        assert f"USING INDEX {index} " in step.detail
