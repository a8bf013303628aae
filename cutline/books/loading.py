"""From written prices to a book, which remembers how play stood when it was given."""

from dataclasses import dataclass

from cutline.books import limits
from cutline.books.book import Book, BookPrice, Markets, Selection
from cutline.books.chances import Chances, play_so_far
from cutline.books.dated_fractions import dated_fraction
from cutline.books.margins import margins
from cutline.books.odds_text import OddsReader, is_price
from cutline.books.offers import Offer, Offers, Problems, UnreadableError
from cutline.books.old_prices import Dating, Given, before_round, date_sheet
from cutline.books.selections import Selector
from cutline.errors import InvalidError
from cutline.inputs.book import MOST_PRICES, BookOptions
from cutline.prices.pricer import Pricer
from cutline.replies.books import BookProblem
from sim_core.reprs import counted


@dataclass(frozen=True)
class Loaded:
    book: Book
    notes: list[str]
    problems: list[BookProblem]  # of the prices that were left out, if that was allowed
    markets: Markets  # that it names, even with no price


def load_book(pricer: Pricer, written: Offers, options: BookOptions, now: float) -> Loaded:
    """Or an `InvalidError` with every problem. `pricer` is as of when the book gave its prices."""
    if len(written.offers) > MOST_PRICES:
        raise InvalidError(f"A book holds at most {MOST_PRICES:,} prices", "prices")
    notes, problems = list(written.notes), Problems(written.offers)
    if written.from_before_play and pricer.snapshot().status != "scheduled":
        pricer = before_round(pricer, 1)
        notes.append("These are a history's odds, so they count as prices from before play.")

    # A side of a labelled matchup is still an opponent if it has no price.
    offers = [offer for offer in written.offers if is_price(offer.odds) or offer.group]
    selector = Selector(pricer, options, problems)
    selections = selector.selections(offers)
    _check_matchups([each for each in selections if each])
    chances = Chances(pricer, filter(None, selections))
    priced = [pair for pair in zip(offers, selections, strict=True) if is_price(pair[0].odds)]
    odds = _odds(priced, chances, options, problems)
    if problems.listed() and not (options.partial and odds):
        raise problems.error()

    if unpriced := len(written.offers) - len(priced):
        notes.append(f"Left out {counted(unpriced, 'selection')} with no price.")
    if dates := sum(bool(dated_fraction(offer.odds.lower())) for offer, _ in priced):
        notes.append(f"Read {counted(dates, 'date')} as fractional odds.")
    notes += (f"Read '{typed}' as {name}." for typed, name in selector.misspelt.items())
    inputs, given = pricer.inputs, Given(chances, play_so_far(pricer.inputs))
    dating = Dating(given, {}, []) if options.dated else date_sheet(pricer, odds, given)
    notes += dating.notes
    found, prices = margins(odds, dating.sheet.chances), []
    for each, price in odds.items():
        then, play = dating.older.get(each, dating.sheet)
        fair, margin, ours = found[each].no_margin, found[each].margin, then[each].probability
        prices.append(BookPrice(each, price, fair, margin, ours, play, inputs.seq, now))
    named = {id_ for each in odds for id_ in each.golfers}
    names = {player.id: player.name for player in inputs.definition.players if player.id in named}
    return Loaded(Book(prices, names), notes, problems.listed(), selector.markets(written.offers))


def _check_matchups(selections: list[Selection]) -> None:
    if len({each.contest for each in selections if each.players}) > limits.MATCHUPS:
        raise InvalidError(f"A book holds at most {limits.MATCHUPS:,} matchups", "prices")


def _odds(
    priced: list[tuple[Offer, Selection | None]],
    chances: Chances,
    options: BookOptions,
    problems: Problems,
) -> dict[Selection, float]:
    reader = OddsReader(offer.odds for offer, _ in priced)
    odds: dict[Selection, float] = {}
    first: dict[Selection | None, Offer] = {}
    clashes = set()
    for offer, selection in priced:
        ours = chances[selection].probability if selection else 0
        try:
            price = reader.decimal(offer.odds, offer.odds_format or options.odds_format, ours)
            if selection and odds.setdefault(selection, price) != price:
                clashes.add(selection)
                raise _clash(offer, first[selection])
        except UnreadableError as fault:
            problems.add(offer, fault)
        else:
            first.setdefault(selection, offer)
    return {each: price for each, price in odds.items() if each not in clashes}


def _clash(offer: Offer, earlier: Offer) -> UnreadableError:
    return UnreadableError(
        f"'{offer.player}' is {offer.odds} in {offer.market} here, "
        f"but '{earlier.player}' is {earlier.odds} at {earlier.place}",
        offer.player,
    )
