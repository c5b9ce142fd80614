"""The market, the stores, and who carries what."""

import math

from msgspec.structs import replace

from game.campaign import orders
from game.campaign.camp import Camp, need
from game.campaign.state import State
from rules.aegis import belongings
from rules.aegis.belongings import Piece, capacity, refillable
from rules.aegis.book import Book, Gear
from rules.aegis.chimera import PEARLS
from rules.aegis.creation import gear_xp
from rules.aegis.sheet import Sheet
from rules.aegis.tables import Equipment, Exo, Weapon
from rules.aegis.terms import Availability

TIERS = list(Availability)


def price(book: Book, name: str) -> int:
    return gear_xp(book, book.gear[name]) * book.career.rulings.scrip_per_xp


def wares(book: Book, state: State) -> list[Gear]:
    on_sale = TIERS[: TIERS.index(state.stop.market) + 1] if state.stop.market else []
    return [item for item in dict.fromkeys(book.gear.values()) if item.tier in on_sale]


def worth(book: Book, piece: Piece) -> int:
    """What a market gives for it: less if it is damaged, or part used."""
    rules, full = book.career.rulings, capacity(book, piece.name)
    if piece.name == PEARLS:
        return rules.pearls
    used = piece.spent / full * (rules.refill if refillable(book, piece.name) else 1) if full else 0
    share = rules.resale ** (1 + bool(piece.wear or piece.broken))
    return math.floor(price(book, piece.name) * share * (1 - used))


def restocked(book: Book, sheet: Sheet) -> tuple[Sheet, int]:
    """With all its ammunition, kits and power made up, and what that costs."""
    rules = book.career.rulings
    if sheet.machine:
        return replace(sheet, spent={}), rules.frame_resupply * bool(sheet.spent)
    gone = {name: count for name, count in sheet.spent.items() if refillable(book, name)}
    kept = {name: count for name, count in sheet.spent.items() if name not in gone}
    for exo in (item for name in sheet.gear if isinstance(item := book.gear[name], Exo)):
        gone[exo.name] = 0 if sheet.power is None else exo.charges - sheet.power
    cost = sum(
        price(book, name) * rules.refill * count / capacity(book, name) for name, count in gone.items()
    )
    return replace(sheet, spent=kept, power=None), math.ceil(cost)


def trade(camp: Camp, order: orders.Trade) -> None:
    book, stop = camp.book, camp.state.stop
    match order:
        case orders.Buy(name):
            need(stop.market, "There is no market here")
            need((item := book.gear[name]) in wares(book, camp.state), "Not on sale here")
            camp.pay(price(book, name))
            camp.store([Piece(item.name)])
        case orders.Sell(index):
            need(stop.market, "There is no market here")
            camp.pay(-worth(book, camp.unstore(index)))
        case orders.Issue(id, index, packed):
            piece = camp.unstore(index)
            need(
                stop.facility or not _implant(book, piece.name), "An implant is fitted at a medical facility"
            )
            camp.update(id, sheet=belongings.put_on(book, camp.person(id).sheet, piece, packed))
        case orders.Stow(id, name, packed):
            need(not _implant(book, name), "An implant stays in")
            sheet, piece = belongings.take_off(book, camp.person(id).sheet, name, packed)
            camp.update(id, sheet=sheet)
            camp.store([piece])
        case orders.Wield(id, name):
            sheet, item = camp.person(id).sheet, book.gear[name]
            need(isinstance(item, Weapon) and item.name in sheet.gear, "Not a weapon that is to hand")
            need(camp.who(id).loadout.in_hand.name != item.name, "Already in hand")
            camp.update(id, sheet=belongings.to_hand(sheet, item.name))
        case orders.Restock(id):
            _restock(camp, id)
        case orders.Hire(index):
            need(
                0 <= index < len(stop.recruits) and index not in camp.state.hired,
                "Nobody of the kind is here",
            )
            need(not camp.full, "The company is full")
            camp.pay(stop.recruits[index].price)
            camp.change(hired=(*camp.state.hired, index))
            camp.enlist(stop.recruits[index])


def _implant(book: Book, name: str) -> bool:
    return isinstance(item := book.gear[name], Equipment) and item.lace


def _restock(camp: Camp, id: int) -> None:
    member, stop = camp.member(id), camp.state.stop
    sheet, cost = restocked(camp.book, member.sheet)
    need(sheet != member.sheet, "Fully stocked")
    need(stop.depot or (stop.market and member.person), "Needs a depot" + " or a market" * member.person)
    camp.pay(cost)
    camp.update(id, sheet=sheet)
