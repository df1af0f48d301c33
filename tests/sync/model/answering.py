"""A person who knows what was played, in front of the ticked sheet."""

from itertools import product

from scorekeeper.merge.questions import Pick, likeliest
from scorekeeper.sync import answers
from tests.sync.model.places import accepted
from tests.sync.model.truth import short_of


def right_answer(truth, copy, conflict):
    """By question, picks that give the best of both copies. Fails if there are none."""
    wanted, table = truth.best_of(conflict.mine, conflict.theirs), copy.table
    asked = conflict.merged(likeliest)

    def promise(question, pick):
        """Only puts the search in a good order."""
        deals = [truth.recognise(asked.record, w.taker, w.counts) for w in question.picked(pick)]
        return sum(1 if wanted.get(deal.serial) == deal.rank else -1 for deal in deals)

    questions = asked.questions[::-1]
    options = [sorted(q.picks, key=lambda pick, q=q: -promise(q, pick)) for q in questions]
    for picks in product(*options):
        picked = {question.key: pick for question, pick in zip(questions, picks, strict=True)}
        with copy.database.reading() as db:
            merged, moved, record = answers.preview(
                db, table, conflict, lambda q, picked=picked: picked.get(q.key, q.likeliest)
            )
        lost = short_of(truth.ranks_of(record), wanted)
        if merged.sound and truth.is_in_order(record) and not (lost or moved):
            return picked, record
    sheets = [truth.ranks_of(each) for each in (conflict.mine, conflict.theirs)]
    raise AssertionError(f"no answer on the {copy} is right: {sheets}, {asked.questions}")


def tick(copy, conflict, picked):
    """Returns False if the page no longer asks, as the copies have come to agree."""
    page = copy.visitor.get(f"{copy.url}/choices/{conflict.id}")
    if "/choices/" not in page.path:
        return False
    controls = {(attrs.get("name"), attrs.get("value")) for _, attrs in page.tags}
    for key, pick in picked.items():
        page.fields.pop(f"pick-{key}", None)
        if pick is not Pick.NEITHER:
            assert (f"pick-{key}", pick) in controls
            page.fields[f"pick-{key}"] = pick.value
    accepted(copy.visitor.send(page, answer="write"))
    return True
