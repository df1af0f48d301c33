"""A typed name that is nearly a known player's. Only the user can say whether it is theirs."""

from collections.abc import Iterable, Mapping

from scorekeeper import limits
from scorekeeper.record.text import fold, person, tidy
from scorekeeper.rules.errors import Fault, Refusal, Unreadable, later


class Unanswered(Fault, code="bad_input", kind=Unreadable):
    WHO = later("Is “%(found)s” the player known as “%(expected)s”? Choose below.")
    TABLE = later("Choose below which table this game belongs to.")


class Spellings:
    """`known` has each player's present name, under every name that they have had."""

    def __init__(
        self, typed: Iterable[str], known: Mapping[str, str], fields: Mapping[str, str]
    ) -> None:
        self.fields = fields
        names = [_tidied(name) for name in typed]
        present, seated = set(map(person, known.values())), set(map(person, names))
        alike = {fold(former): name for former, name in known.items() if person(name) not in seated}
        # Each typed name that is in doubt, with the known name that it may stand for.
        self.questions = {
            name: alike[fold(name)]
            for name in names
            if person(name) not in present and fold(name) in alike
        }

    def answer(self, typed: str) -> str | None:
        chosen = self.fields.get(f"meant-{typed}")
        return chosen if chosen in (typed, self.questions.get(typed)) else None

    @property
    def open(self) -> list[str]:
        return [typed for typed in self.questions if self.answer(typed) is None]

    def meant(self, typed: str) -> str:
        name = _tidied(typed)
        return self.answer(name) or name

    def check(self) -> None:
        if self.open:
            raise Refusal(Unanswered.WHO, found=self.open[0], expected=self.questions[self.open[0]])


def _tidied(name: str) -> str:
    """Cut first, since tidying a very long text takes minutes. Reading the name refuses it."""
    return tidy(name[: 10 * limits.NAME_LENGTH])
