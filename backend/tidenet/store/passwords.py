"""Checking and setting passwords. Each hash takes 64 MB, so callers limit how many run at once."""

import secrets
from dataclasses import dataclass
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, update
from sqlalchemy.orm import Session

from tidenet.errors import Refusal
from tidenet.store.credentials import holder, issue, opened_by
from tidenet.store.models import Credential, Purpose, User
from tidenet.store.people import add_first_admin, people
from tidenet.store.store import Store

_HASHER = PasswordHasher()  # Argon2id, as RFC 9106 recommends it


@dataclass(frozen=True)
class SignedIn:
    """The secrets for a browser's cookies."""

    session: str
    browser: str


class DeadLink(Refusal):
    def __init__(self) -> None:
        cause = "It has been used, has expired or has been replaced by a newer one."
        super().__init__("link", cause, "Sign in, or ask an admin for a new link.")


def sign_in(store: Store, name: str, password: str, new: str | None = None) -> SignedIn | None:
    """None if the name or password is wrong. With `new`, the password is changed as well."""
    user = next(iter(people(store, User.name == name)), None)
    known = user.password_hash if user else None
    try:
        _HASHER.verify(known or _decoy(), password)
    except VerificationError:
        return None
    assert user
    hashed = _HASHER.hash(new) if new else known
    # If the password was changed while it was being checked, the old one opens nothing.
    unchanged = update(User).where(User.id == user.id, User.password_hash == known)
    with store.transaction() as session:
        if not session.scalar(unchanged.values(password_hash=hashed).returning(User.id)):
            return None
        return _begin(session, user.id, is_new_password=bool(new))


def invited_by(store: Store, link: str) -> User | None:
    """Whose link it is; None for that of the first admin."""
    if found := holder(store, link, Purpose.password):
        return found[1]
    raise DeadLink


def follow_link(store: Store, link: str, name: str, password: str) -> SignedIn:
    """Set the password and use the link up. The name counts only for the first admin."""
    user = invited_by(store, link)
    hashed = _HASHER.hash(password)
    used = delete(Credential).where(opened_by(link, Purpose.password)).returning(Credential.id)
    with store.transaction() as session:
        if not session.scalar(used):
            raise DeadLink
        user = user or add_first_admin(session, name)
        session.execute(update(User).where(User.id == user.id).values(password_hash=hashed))
        return _begin(session, user.id, is_new_password=True)


def _begin(session: Session, user_id: str, is_new_password: bool) -> SignedIn:
    if is_new_password:
        ended = Credential.purpose.in_([Purpose.session, Purpose.browser, Purpose.password])
        session.execute(delete(Credential).where(Credential.user_id == user_id, ended))
    return SignedIn(
        session=issue(session, Purpose.session, user_id)[1],
        browser=issue(session, Purpose.browser, user_id)[1],
    )


@cache
def _decoy() -> str:
    """Checked for an unknown name, so that the time of the answer does not tell who exists."""
    return _HASHER.hash(secrets.token_urlsafe())
