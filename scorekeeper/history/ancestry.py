"""Which versions of a game came from which, and where two of them parted."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.record.content import Content, Version, fits
from scorekeeper.record.values import evening_of
from scorekeeper.storage import changes, versions
from scorekeeper.storage.tables import Table

from .merge import Answers, Merged, merge


class Ancestry:
    """As stored when it is made. A version that was made in another copy may be only an id."""

    def __init__(self, table: Table, game_id: int) -> None:
        self._table, self._game_id = table, game_id
        self._parents = versions.parents(table, game_id)

    def holds(self, version_id: str) -> bool:
        return version_id in self._parents

    def history(self, *version_ids: str) -> set[str]:
        """These versions and all that they came from."""
        found, unseen = set[str](), list(version_ids)
        while unseen:
            if (each := unseen.pop()) not in found:
                found.add(each)
                unseen += self._parents.get(each, ())
        return found

    def leads_to(self, earlier: str, later: str) -> bool:
        """Whether `earlier` is in the history of `later`, which includes itself."""
        return earlier in self.history(later)

    def only_one_has(self, version_id: str, ours: str, theirs: str) -> bool:
        """Whether a version that is held here is in one of the two histories, but not both."""
        in_ours, in_theirs = self.leads_to(version_id, ours), self.leads_to(version_id, theirs)
        return self.holds(version_id) and in_ours != in_theirs

    def in_order(self, version_id: str) -> list[str]:
        """Its history, from the first version to itself."""
        earlier = self.history(version_id) - {version_id}
        stored = (each for child, parents in self._parents.items() for each in (*parents, child))
        return [*(each for each in dict.fromkeys(stored) if each in earlier), version_id]

    def nearest(self, version_ids: Iterable[str]) -> list[str]:
        """Those that no other of them came from."""
        ids = list(dict.fromkeys(version_ids))
        earlier = self.history(*(parent for each in ids for parent in self._parents.get(each, ())))
        return [each for each in ids if each not in earlier]

    def parted_at(self, ours: str, theirs: str) -> list[str]:
        """Usually one version. There are two if each side has merged the other."""
        return self.nearest(sorted(self.history(ours) & self.history(theirs)))

    def merged(self, ours: Version, theirs: Version, answers: Answers) -> Merged:
        bases = self._bases(ours, theirs)
        if len(bases) == 1:
            return merge(bases[0], ours.content, theirs.content, answers)
        results = [merge(base, ours.content, theirs.content, Answers()) for base in bases]
        agree = all(each.content == results[0].content and not each.questions for each in results)
        if results and agree:
            return results[0]
        # There is no base, or the outcome depends on which is taken. So each difference is asked.
        return merge(None, ours.content, theirs.content, answers)

    def _bases(self, ours: Version, theirs: Version) -> list[Content]:
        if parted := self.parted_at(ours.id, theirs.id):
            # If one is known only by its id, an earlier base could bring back a removed deal.
            return [self._content(each) for each in parted] if all(map(self.holds, parted)) else []
        if begun_from := self.begun_from(ours.id, theirs):
            base = begun_from.content
            # If each copy began it at a time of its own, neither has changed the date.
            return [base if base.started == theirs.content.started else replace(base, started=None)]
        for side in (theirs, ours):
            if self._is_blank(side):
                return [side.content]
        return []

    def _is_blank(self, version: Version) -> bool:
        """A game that was begun, and then left alone."""
        return not version.content.game.deals and len(self.history(version.id)) == 1

    def begun_from(self, ours: str, theirs: Version) -> Version | None:
        """For a copy that shares no version: our longest one that it can have come from.

        Either it merely adds deals to that one, or its own first version had the same content.
        """
        heads = changes.former_heads(self._table, self._game_id) | {ours}
        their_first, fitting = self.in_order(theirs.id)[0], []
        for each in self.in_order(ours):
            if each in heads:
                content = self._content(each)
                began_so = fits(replace(content, started=theirs.content.started), their_first)
                if began_so or _merely_adds(content, theirs.content):
                    fitting.append(Version(each, content))
        return max(fitting, key=lambda each: len(each.content.game.deals), default=None)

    def _content(self, version_id: str) -> Content:
        return versions.find(self._table, self._game_id, version_id).content


def _merely_adds(earlier: Content, later: Content) -> bool:
    beginning = later.with_deals(later.game.deals[: len(earlier.game.deals)])
    same_evening = evening_of(earlier.started) == evening_of(later.started)
    return same_evening and replace(beginning, started=earlier.started) == earlier
