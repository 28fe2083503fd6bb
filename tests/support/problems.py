def problem_of(answer, status):
    """Check that an answer is a whole problem document with this status, and give it."""
    assert answer.status_code == status, answer.text
    assert answer.headers["content-type"] == "application/problem+json"
    document = answer.json()
    assert document["status"] == status
    assert all(document[field] for field in ("title", "detail", "place", "cause", "remedy"))
    return document
