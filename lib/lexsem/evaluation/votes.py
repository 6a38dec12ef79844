"""Scoring translations against annotators' votes, as SemEval's cross-lingual tasks do."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

Votes = Mapping[str, int]


def credit(answers: Sequence[str], votes: Votes) -> float:
    """The percentage of an item's votes that distinct `answers` collect.

    With one answer this is the official *best* score, and with five it is *out-of-five*. A
    translation listed with no votes is part of a longer one: it earns a vote, beyond the total.
    """
    earned = sum(max(1, votes[answer]) for answer in set(answers) if answer in votes)
    return 100 * earned / sum(votes.values())


def by_votes(items: Iterable[Votes]) -> list[str]:
    """Every translation in `items`, the most voted first. Ties are alphabetical."""
    totals: Counter[str] = Counter()
    for votes in items:
        totals.update(votes)
    return sorted(totals, key=lambda translation: (-totals[translation], translation))


def distinct_translations(
    items: Iterable[Votes], allowed: Collection[str], min_items: int = 3
) -> list[str]:
    """A few `allowed` translations that stand for different meanings, like the paper's candidates.

    Take the most voted translation, set aside the items that accept it, and repeat for as long as
    that accounts for `min_items` items. Synonyms are accepted together, so only one is taken.
    """
    left, chosen = list(items), []
    while best := next((t for t in by_votes(left) if t in allowed), None):
        rest = [votes for votes in left if best not in votes]
        if len(left) - len(rest) < min_items:
            break
        chosen.append(best)
        left = rest
    return chosen


def sole_match(votes: Votes, candidates: Sequence[str]) -> str | None:
    """The one of `candidates` that the annotators accept, unless they accept none or several."""
    accepted = [candidate for candidate in candidates if candidate in votes]
    return accepted[0] if len(accepted) == 1 else None
