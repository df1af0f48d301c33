"""What a dispute inherits from a deal of a game."""

from dataclasses import dataclass
from zlib import crc32

from scorekeeper.record.notation import meld_code
from scorekeeper.rules.deal import Played
from scorekeeper.rules.game import Line
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.rules.seating import Seating
from scorekeeper.storage.games import StoredGame


@dataclass(frozen=True, slots=True)
class Origin:
    """The deal of a game that a dispute is about. Only its melds are open to question."""

    number: int
    seating: Seating
    rules: HouseRules
    known: Known
    melds: tuple[Meld, ...]
    # Their ids, by seat.
    people: tuple[str, ...]

    @property
    def mark(self) -> str:
        """Tells an address that was made before the deal, its seating or its melds changed."""
        melds = sorted((meld.player, meld_code(meld)) for meld in self.melds)
        facts = (self.number, self.people, sorted(self.seating.active), melds)
        return f"{crc32(repr(facts).encode()):x}"


def written_deal(stored: StoredGame, line: Line, deal: Played) -> Origin:
    score = stored.score
    outcome, rules = line.outcome, score.game.rules
    hands = outcome.play.hands if outcome.play else deal.known_hands
    known = Known(
        outcome.seating.hand_size(rules), outcome.trump, hands, deal.upcard, deal.exchange
    )
    melds = tuple(verdict.meld for verdict in outcome.judgement.verdicts)
    return Origin(score.dealt[line.number], outcome.seating, rules, known, melds, stored.people)


def deal_being_played(stored: StoredGame) -> Origin:
    score, deal = stored.score, stored.playing or Played()
    declared, rules = declared_so_far(deal, score), score.game.rules
    seating, hands = declared.seating, deal.known_hands
    known = Known(seating.hand_size(rules), declared.trump, hands, deal.upcard, deal.exchange)
    melds = tuple(meld for meld in declared.melds if meld.player in seating.active)
    return Origin(score.coming_number, seating, rules, known, melds, stored.people)
