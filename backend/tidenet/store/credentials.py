"""Random secrets that open something. Only their hashes are kept, so each is shown just once."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tidenet.store.models import Credential, Purpose, User, now
from tidenet.store.store import NotFound, Store

# The others last until they are revoked.
LIFETIMES = {
    Purpose.session: timedelta(days=14),
    Purpose.browser: timedelta(days=365),
    Purpose.password: timedelta(days=3),
}


def issue(
    session: Session,
    purpose: Purpose,
    user_id: str | None,
    name: str = "",
    run_id: str | None = None,
) -> tuple[Credential, str]:
    """The new credential and its secret, whose prefix lets scanners for leaks know it."""
    secret = f"tidenet_{secrets.token_urlsafe(32)}"
    credential = Credential(
        purpose=purpose,
        digest=_digest(secret),
        name=name,
        expires_at=now() + LIFETIMES[purpose] if purpose in LIFETIMES else None,
        user_id=user_id,
        run_id=run_id,
    )
    session.execute(delete(Credential).where(Credential.expires_at < now()))
    session.add(credential)
    try:
        session.flush()
    except IntegrityError:  # it was deleted a moment ago
        raise NotFound("run" if run_id else "account", str(run_id or user_id)) from None
    return credential, secret


def opened_by(secret: str, *purposes: Purpose) -> ColumnElement[bool]:
    is_current = or_(Credential.expires_at.is_(None), Credential.expires_at > now())
    return (Credential.digest == _digest(secret)) & Credential.purpose.in_(purposes) & is_current


def holder(store: Store, secret: str, *purposes: Purpose) -> tuple[Credential, User | None] | None:
    query = select(Credential, User).outerjoin(User).where(opened_by(secret, *purposes))
    with store.transaction() as session:
        row = session.execute(query).first()
    return (row[0], row[1]) if row else None


def listed(store: Store, *conditions: ColumnElement[bool]) -> Sequence[Credential]:
    query = select(Credential).where(*conditions).order_by(Credential.number.desc())
    with store.transaction() as session:
        return session.scalars(query).all()


def revoke(store: Store, *conditions: ColumnElement[bool]) -> bool:
    """Whether there was any."""
    with store.transaction() as session:
        ended = session.scalars(delete(Credential).where(*conditions).returning(Credential.id))
        return bool(ended.all())


def _digest(secret: str) -> str:
    """A fast hash is enough, since 256 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
