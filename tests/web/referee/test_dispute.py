import html
import re

import pytest

from scorekeeper.record.deals import DealReader
from scorekeeper.rules.melds import Bela, Run
from tests.samples import DETAILED, HANDS, MADE, PENALTY, WITH_MELDS
from tests.simulator import record
from tests.visitor import counts

BACK = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"


def follow(visitor, page, words, side=None):
    """The first link that begins with the words, in a side's section if one is given."""
    source = page.html.partition(f'id="side-{side}"')[2] if side else page.html
    for address, label in re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', source, re.DOTALL):
        if re.sub(r"<.*?>", "", label).strip().startswith(words):
            address = html.unescape(address).partition("#")[0]
            return visitor.get(page.path + address if address.startswith("?") else address)
    raise AssertionError(f"No link “{words}” in: {page.text}")


def asking(visitor, path, query):
    """A game's dispute with these claims in place of its deal's."""
    mark = re.search(r"from=\w+", visitor.get(path).html)[0]
    return visitor.get(f"{path}?{query}&{mark}")


def disabled_cards(page):
    return {attrs["value"] for tag, attrs in page.tags if tag == "input" and "disabled" in attrs}


def test_cards_that_show_a_named_meld_are_that_meld(visitor):
    page = visitor.get("/dispute?a=run.3&a_cards=7h+8h+9h&b=run.3.O")
    assert page.html.count('<article class="verdict') == 2
    assert "Side A: IX terc in hearts" in page.text


def test_cards_that_show_another_meld_add_it(visitor):
    page = visitor.get("/dispute?a=run.3.A&a_cards=7h+8h+9h&b=four.X")
    assert "Side A writes 40, Side B 100." in page.text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("a_cards=7h+8h+9h&b_cards=9h", "is held twice (Side A, Side B)."),
        (f"sides=3&a_cards={HANDS[0]} 7h", "The hand of Side A needs 9 cards, not 10."),
    ],
)
def test_cards_that_no_hands_could_hold_are_refused(visitor, query, words):
    assert words in visitor.get(f"/dispute?{query}").text


def test_another_sides_cards_cannot_be_picked_but_a_clash_can_be_unticked(visitor):
    assert disabled_cards(visitor.get("/dispute?a_cards=7h+8h&cards=b")) == {"7h", "8h"}
    assert disabled_cards(visitor.get("/dispute?a_cards=7h+8h&b_cards=8h&cards=a")) == set()


def test_the_page_opens_on_every_quarrel_with_a_short_answer(visitor):
    page = visitor.get("/dispute")
    found = re.findall(
        r'<details class="quarrel".*?<summary>(.*?)</summary>(.*?)</details>', page.html, re.DOTALL
    )
    answers = {title: re.findall(r'<p class="quoted">(.*?) <small>', body) for title, body in found}
    assert len(answers) == 8
    assert answers["Does a meld count without a trick?"] == [
        "A valid meld counts even if its owner wins no trick."
    ]
    rules = visitor.get("/rules").html
    for sentences in answers.values():
        assert 1 <= " ".join(sentences).count(".") <= 2
        assert all(sentence in rules for sentence in sentences)


def test_an_answer_follows_the_tables_rules_and_leads_to_the_setting(visitor):
    table = visitor.new_table(record([], rules={"tied_taker": "fails", "target": 301}))
    page = visitor.get(f"{table.game_url}/dispute")
    assert "with the best opponent has failed. House rule" in page.text
    assert "a total is 301 or more. House rule" in page.text
    assert "nobody may exchange. Written rule" in page.text
    assert f'href="{table.game_url}/setup/rules#tied_taker"' in page.html
    watched = visitor.get(f"/t/{table.watch_key}/games/1/dispute")
    assert ("/setup/" in watched.html, "#house-tied_taker" in watched.html) == (False, True)
    assert 'id="house-tied_taker"' in follow(visitor, watched, "House rule").html


@pytest.mark.parametrize(
    ("query", "lead", "rule"),
    [
        ("a=run.3&b=run.4&b=bela", "Side B writes 70.", "The longer run is stronger"),
        ("a=run.3.O.plain&b=run.3.O.plain", "No meld counts.", "Two equal runs outside trumps"),
        ("a=four.X&b=four.K&four_order=points", "Side A writes 100, Side B 100.", "Four of a kind"),
    ],
)
def test_a_verdict_leads_with_who_writes_and_quotes_the_deciding_rule(visitor, query, lead, rule):
    verdict = visitor.get(f"/dispute?{query}").html.partition('role="status">')[2]
    first = verdict.partition("</article>")[0]
    assert first.index(lead) < first.index("<article")
    assert [text.startswith(rule) for text in re.findall(r'"quoted">(.*?)<', first)] == [True]


def test_two_tercs_are_told_apart_and_equal_ones_name_no_suit(visitor):
    page = visitor.get("/dispute?a=run.3&a=run.3&b=run.3")
    for asked, answer in (
        ("Side A, first terc: what", "ász"),
        ("Side A, second terc: what", "felső"),
        ("Side B, terc: what", "felső"),
        ("Whose felső terc is in trumps?", "Side A"),
    ):
        assert asked in page.text
        page = follow(visitor, page, answer)
    assert "Side A writes 40." in page.text


def test_a_meld_is_picked_as_in_a_deal_and_can_be_taken_out(visitor):
    page = follow(visitor, follow(visitor, visitor.get("/dispute"), "other", side="b"), "kvart")
    for _twice in range(2):
        page = follow(visitor, page, "Béla", side="a")
    assert "Side A writes 20, Side B 50." in page.text
    assert "Side A writes 20." in follow(visitor, page, "kvart", side="b").text


def test_a_games_dispute_has_its_names_and_no_other_house_rules(visitor):
    table = visitor.new_table(record([], rules={"four_order": "trick"}))
    path = f"/t/{table.watch_key}/games/1/dispute"
    page = asking(visitor, path, "a=four.X&b=four.K&four_order=natural")
    assert "Anna: four X" in page.text
    assert re.search(r"Void: .* \(Anna\) rank higher", page.text)
    assert "would change" not in page.text
    assert follow(visitor, page, BACK).path == f"/t/{table.watch_key}/games/1"


def test_the_dealer_of_four_is_no_side(visitor):
    table = visitor.new_table(record([], ["Anna", "Béla", "Csaba", "Dóra"], first_dealer=1))
    page = visitor.get(f"{table.game_url}/dispute")
    assert re.findall(r'<span class="name">(\w+)', page.html) == ["Anna", "Csaba", "Dóra"]


def test_the_rule_of_a_verdict_is_the_games_own(visitor):
    table = visitor.new_table(record([], rules={"four_order": "trick"}))
    page = asking(visitor, f"{table.game_url}/dispute", "a=four.X&b=four.K")
    assert "strongest first: alsó, IX, ász, X, király" in page.text


@pytest.mark.parametrize("deal", [WITH_MELDS, DETAILED])
def test_a_written_deals_dispute_gives_its_verdicts(visitor, deal):
    table = visitor.new_table(record([deal | {"id": "one"}]))
    written = visitor.get(f"{table.game_url}/deals/one")
    dispute = follow(visitor, written, "Who is right?")
    verdicts = re.compile(r"<summary>(Valid|Void): ([^<]*)")
    assert verdicts.findall(dispute.html) == verdicts.findall(written.html) != []
    assert not dispute.forms
    assert follow(visitor, dispute, BACK).path == written.path


def test_a_penalty_has_no_dispute(visitor):
    table = visitor.new_table(record([PENALTY | {"id": "one"}]))
    assert visitor.get(f"{table.game_url}/deals/one/dispute").status == 404


def test_an_address_from_an_earlier_deal_starts_again(visitor):
    table = visitor.new_table(record([]))
    address = asking(visitor, f"{table.game_url}/dispute", "a=four.X").response.request.full_path
    table.add("fine", PENALTY)
    assert "four X" in visitor.get(address).text
    table.add("one", MADE)
    page = visitor.get(address)
    assert "has changed in the meantime" in page.text
    assert "four X" not in page.text


def terc(player, **details):
    return {"player": player, "kind": "run", "length": 3, **details}


def play(table, **deal):
    assert table.play(deal).status_code == 200


def being_played(table):
    return DealReader(3).playing(table.playing)


def test_a_verdict_is_taken_into_the_deal_being_played(visitor):
    table = visitor.new_table(record([]))
    play(table, taker=2, trump="hearts", melds=[terc(0, top="O")])
    page = visitor.get(f"{table.game_url}/dispute")
    assert not page.forms
    page = follow(visitor, page, "terc", side="b")
    assert not page.forms
    page = follow(visitor, follow(visitor, page, "felső"), "Anna")
    assert "is as high, and in trumps" in page.text
    assert visitor.send(page).path == table.game_url
    deal = being_played(table)
    assert (deal.taker, deal.trump) == (2, "hearts")
    assert deal.melds == (Run(0, 3, "O", "hearts"), Run(1, 3, "O"))
    opened = visitor.get(f"{table.game_url}/dispute")
    assert "Anna writes 20." in opened.text
    assert "is as high, and in trumps" in follow(visitor, opened, "Why?").text


def test_taking_does_not_drop_a_meld_declared_in_the_meantime(visitor):
    table = visitor.new_table(record([]))
    page = asking(visitor, f"{table.game_url}/dispute", "a=four.X")
    play(table, taker=0, melds=[terc(1)])
    assert "has changed in the meantime" in visitor.send(page).text
    assert being_played(table).melds == (Run(1, 3),)


def test_trumps_that_are_taken_bring_the_bela_of_a_known_hand(visitor):
    table = visitor.new_table(record([]))
    play(table, hands=[HANDS[0], None, None])
    visitor.send(asking(visitor, f"{table.game_url}/dispute", "a=run.3&trump=hearts"))
    assert Bela(0) in being_played(table).melds


def test_the_upcard_and_the_exchange_bind_a_dispute(visitor):
    table = visitor.new_table(record([]))
    path = f"{table.game_url}/dispute"
    play(table, upcard="Ah", bids=["take"], exchange=0)
    assert disabled_cards(asking(visitor, path, "cards=b")) == {"Ah", "7h"}
    assert "Trumps: hearts" in asking(visitor, path, "trump=bells").text
    refused = asking(visitor, path, "b=four.A")
    assert "ász of hearts" in refused.text
    assert not refused.forms


def test_a_watcher_gets_the_verdict_but_nothing_else_of_a_hand(visitor):
    table = visitor.new_table(record([]))
    path = f"/t/{table.watch_key}/games/1/dispute"
    seen = []
    for hand in (HANDS[0], "Uh 9h Kh Oh Aa Xa 7b 8b 9b"):
        play(
            table,
            taker=0,
            trump="hearts",
            hands=[hand, None, None],
            melds=[terc(0), terc(1, top="A")],
        )
        probes = ("cards=b", "a=four.X", "a=run.3.9.leaves", "b_cards=7l+8l+9l")
        pages = [visitor.get(path), *(asking(visitor, path, probe) for probe in probes)]
        assert not pages[2].forms
        seen.append([page.html for page in pages])
    assert seen[0] == seen[1]
    for key in (table.key, table.watch_key):
        page = follow(visitor, visitor.get(f"/t/{key}/games/1/dispute"), "Why?")
        assert "an ász terc (Gergő) is higher." in page.text


def test_a_dispute_is_taken_into_its_written_deal(visitor):
    deal = {"id": "one", "taker": 0, "card_points": [50, 55, 22], "last_trick": 2}
    table = visitor.new_table(record([deal, MADE]))
    page = follow(visitor, visitor.get(f"{table.game_url}/deals/one"), "Who is right?")
    page = follow(visitor, page, "terc", side="a")
    assert ("Anna: 50 → 70" in page.text, len(page.forms)) == (True, 1)
    watched = page.response.request.full_path.replace(table.key, table.watch_key)
    assert not visitor.get(watched).forms
    assert visitor.send(page).path == f"{table.game_url}/deals/one"
    assert "has changed in the meantime" in visitor.send(page).text
    assert (table.deals[0]["melds"], table.totals) == ([terc(0)], [100, 145, 57])


@pytest.mark.parametrize(("button", "written"), [(0, [70, 110, 25]), (1, [90, 60, 25])])
def test_whole_counts_follow_the_verdict_unless_they_are_right(visitor, button, written):
    deal = {"id": "one", "taker": 0, "counts": [90, 60, 25], "melds": [terc(0)]}
    table = visitor.new_table(record([deal]))
    page = asking(visitor, f"{table.game_url}/deals/one/dispute", "a=run.3&b=run.4")
    visitor.send(page, to=page.forms[button]["action"])
    assert (table.deals[0]["counts"], len(table.deals[0]["melds"])) == (written, 2)


def test_counts_that_cannot_hold_the_melds_are_not_kept(visitor):
    table = visitor.new_table(record([MADE | {"id": "one"}]))
    page = asking(visitor, f"{table.game_url}/deals/one/dispute", "a=four.U")
    told = visitor.send(page, to=page.forms[1]["action"])
    assert (told.path, "notice refusal" in told.html) == (page.path, True)
    assert "melds" not in table.deals[0]


@pytest.mark.parametrize("address", ["/hand?hand=7a+8a+9a&trump=h", "/dispute?a=run.5&b=four.U"])
def test_back_from_a_rule_leads_to_the_question(visitor, address):
    rules = follow(visitor, visitor.get(address), "The rule")
    assert follow(visitor, rules, BACK).response.request.full_path == address
    assert follow(visitor, follow(visitor, rules, "4 players"), BACK).path == address.split("?")[0]


@pytest.mark.parametrize(
    ("entry", "back"),
    [("/entry", ""), ("/deals/one/entry",) * 2, ("/entry?before=one",) * 2],
)
def test_back_from_a_rule_leads_to_the_entry(visitor, entry, back):
    table = visitor.new_table(record([MADE | {"id": "one"}]))
    refused = visitor.send(visitor.get(table.game_url + entry), counts(1, 2, 3), taker=0)
    rules = follow(visitor, refused, "The rule")
    assert f'class="back" href="{table.game_url}{back}"' in rules.html


def test_a_meld_with_no_rival_offers_no_reason_that_is_not_there(visitor):
    table = visitor.new_table(record([]))
    table.play({"melds": [{"player": 0, "kind": "bela"}]})
    opened = visitor.get(f"{table.game_url}/dispute").text
    assert ("Anna writes 20." in opened, "Why?" in opened) == (True, False)


@pytest.mark.parametrize("page", ["", "/games/1/print"])
def test_back_from_a_blank_sheet_leads_to_the_table(visitor, page):
    start = visitor.new_table(record([])).url + page
    form = follow(visitor, visitor.get(start), "Print blank sheets")
    sheet = visitor.get("/blank.pdf", query_string=form.fields | {"page": 1})
    for each in (form, follow(visitor, sheet, "\u2039 Back")):
        assert f'class="back" href="{start}"' in each.html


def test_back_from_a_rule_stays_on_the_site(visitor):
    assert 'class="back" href="/"' in visitor.get("/rules?back=//elsewhere.invalid").html


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("a=run.3.O&b=run.3", "Side B, terc: what is its top card?"),
        ("a=run.3.O.bells&b=run.3.O.leaves&trump=hearts", "neither is in trumps"),
        ("a=run.3.U.bells&b=run.3.K.bells", "would both need the alsó of bells"),
        ("a=four.U&b=run.5", "would both need the same alsó"),
        ("a=four.X&b=four.K", "This house rule would change the verdict"),
        ("a_cards=7a+8a+9a+Xa&c=run.3", "a X kvart in acorns (Side A) is longer."),
        ("a_cards=Kh+Oh&b=run.3", "Which suit is trumps?"),
    ],
)
def test_a_dispute_is_all_in_its_address(visitor, query, words):
    page = visitor.get(f"/dispute?{query}")
    assert words in page.text
    assert "Set-Cookie" not in page.response.headers


def test_a_verdict_that_no_house_rule_changes_names_none(visitor):
    assert "would change" not in visitor.get("/dispute?a=run.3&b=run.4").text


def test_a_cross_means_void_and_removing_has_its_word(visitor):
    page = visitor.get("/dispute?a=run.3&b=run.4&trump=hearts")
    assert page.text.count("✕") == 1
    for words in ("terc Remove", "kvart Remove", "hearts Remove"):
        assert words in page.text
