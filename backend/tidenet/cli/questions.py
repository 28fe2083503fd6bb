"""A refusal's question, as the option that answers it."""

import shlex

from tidenet.errors import Question, Refusal

MOST_CHOICES = 30


def with_answer(refusal: Refusal) -> str:
    return f"{refusal}\n{_answer(refusal.question)}" if refusal.question else str(refusal)


def quoted(choices: list[str]) -> str:
    """As they are to be typed."""
    shown = [shlex.quote(choice) for choice in choices[:MOST_CHOICES]]
    return " | ".join(shown + ["..."] * (len(choices) > MOST_CHOICES))


def _answer(question: Question) -> str:
    if question.option.split()[-1] == "times":
        blanks = shlex.quote(", ".join(f"{label}=TIME" for label in question.choices))
        return f"Add --{question.option} {blanks}, with a time or 'skip' for each TIME."
    return f"Add --{question.option} with one of: {quoted(question.choices)}"
