"""Accounts: making, changing and removing them."""

import shutil
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tidenet.errors import Refusal
from tidenet.store.credentials import issue
from tidenet.store.models import Credential, Purpose, Role, Run, Upload, User
from tidenet.store.runs import remove_results
from tidenet.store.store import Store


def people(store: Store, *conditions: ColumnElement[bool]) -> Sequence[User]:
    with store.transaction() as session:
        return session.scalars(select(User).where(*conditions).order_by(User.name)).all()


def add_person(session: Session, name: str, role: Role) -> User:
    """They have no password until they follow a link."""
    user = User(name=name, role=role)
    session.add(user)
    try:
        session.flush()
    except IntegrityError:
        raise Refusal("name", f"Somebody is already called {name!r}.", "Choose another.") from None
    return user


def add_first_admin(session: Session, name: str) -> User:
    """They take over what was stored before there were accounts."""
    admin = add_person(session, name, Role.admin)
    for table in (Upload, Run):
        session.execute(update(table).where(table.owner_id.is_(None)).values(owner_id=admin.id))
    return admin


def password_link(store: Store, user: User | None) -> str:
    """The path at which they, or for None the first admin, choose a password. Older ones lapse."""
    user_id = user.id if user else None
    older = (Credential.purpose == Purpose.password) & (Credential.user_id == user_id)
    with store.transaction() as session:
        session.execute(delete(Credential).where(older))
        _, secret = issue(session, Purpose.password, user_id)
    return f"/welcome#{secret}"  # a browser sends no fragment, so no proxy logs it


def set_role(store: Store, user: User, role: Role) -> None:
    with store.transaction() as session:
        session.execute(update(User).where(User.id == user.id).values(role=role))


def remove_person(store: Store, user: User) -> None:
    """With their uploads, runs, sessions, keys and links."""
    their_runs = delete(Run).where(Run.owner_id == user.id).returning(Run.id, Run.attempt)
    their_uploads = delete(Upload).where(Upload.owner_id == user.id).returning(Upload.id)
    with store.transaction() as session:
        # Whatever they are adding just now waits for this lock, and then finds them gone.
        session.execute(select(User).where(User.id == user.id).with_for_update())
        runs = session.execute(their_runs).all()
        uploads = session.scalars(their_uploads).all()
        session.execute(delete(User).where(User.id == user.id))
    for run_id, attempt in runs:
        remove_results(store, run_id, attempt)
    for upload_id in uploads:
        shutil.rmtree(store.upload_folder(upload_id), ignore_errors=True)
