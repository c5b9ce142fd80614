"""These orders buy and sell gear, move it between the stores and the members, and hire recruits."""

import math

from msgspec.structs import replace

from game.campaign import orders
from game.campaign.state import CampaignState
from game.campaign.transaction import CampaignTransaction, require
from rules.aegis.book import Book, Gear
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.progression import inventory
from rules.aegis.progression.creation import gear_xp
from rules.aegis.progression.inventory import StoredItem, capacity, refillable
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Equipment, Weapon
from rules.aegis.terms import Availability
from rules.aegis.units.carrying import charge_holder

TIERS = list(Availability)


def price(book: Book, name: str) -> int:
    return gear_xp(book, book.gear[name]) * book.career.rulings.scrip_per_xp


def items_on_sale(book: Book, state: CampaignState) -> list[Gear]:
    on_sale = TIERS[: TIERS.index(state.stop.market) + 1] if state.stop.market else []
    return [item for item in dict.fromkeys(book.gear.values()) if item.tier in on_sale]


def resale_price(book: Book, piece: StoredItem) -> int:
    """Return what a market gives for a piece, which is less if it is damaged or part used."""
    rules, full = book.career.rulings, capacity(book, piece.name)
    if piece.name == PEARLS:
        return rules.pearls
    used = piece.spent / full * (rules.refill if refillable(book, piece.name) else 1) if full else 0
    share = rules.resale ** (1 + bool(piece.wear or piece.broken))
    return math.floor(price(book, piece.name) * share * (1 - used))


def restocked(book: Book, sheet: Sheet) -> tuple[Sheet, int]:
    """Return a sheet with all its ammunition, kits and power made up, and what that costs."""
    rules = book.career.rulings
    if sheet.machine:
        return replace(sheet, spent={}), rules.frame_resupply if sheet.spent else 0
    gone = {name: count for name, count in sheet.spent.items() if refillable(book, name)}
    kept = {name: count for name, count in sheet.spent.items() if name not in gone}
    if holder := charge_holder(book, sheet):
        gone[holder.name] = inventory.charges_spent(holder, sheet)
    cost = sum(
        price(book, name) * rules.refill * count / capacity(book, name) for name, count in gone.items()
    )
    return replace(sheet, spent=kept, power=None), math.ceil(cost)


def trade(transaction: CampaignTransaction, order: orders.Trade) -> None:
    book, stop = transaction.book, transaction.state.stop
    match order:
        case orders.BuyItem(name):
            require(stop.market, "There is no market here")
            require((item := book.gear[name]) in items_on_sale(book, transaction.state), "Not on sale here")
            transaction.pay(price(book, name))
            transaction.add_to_stores([StoredItem(item.name)])
        case orders.SellItem(index):
            require(stop.market, "There is no market here")
            transaction.pay(-resale_price(book, transaction.take_from_stores(index)))
        case orders.Issue(id, index, packed):
            piece = transaction.take_from_stores(index)
            require(
                stop.facility or not _is_implant(book, piece.name),
                "An implant is fitted at a medical facility",
            )
            transaction.update_member(
                id, sheet=inventory.put_on(book, transaction.person(id).sheet, piece, packed)
            )
        case orders.Stow(id, name, packed):
            require(not _is_implant(book, name), "An implant stays in")
            sheet, piece = inventory.take_off(book, transaction.person(id).sheet, name, packed)
            transaction.update_member(id, sheet=sheet)
            transaction.add_to_stores([piece])
        case orders.WieldWeapon(id, name):
            sheet, item = transaction.person(id).sheet, book.gear[name]
            require(isinstance(item, Weapon) and item.name in sheet.gear, "Not a weapon that is to hand")
            require(transaction.combatant(id).loadout.in_hand.name != item.name, "Already in hand")
            transaction.update_member(id, sheet=inventory.with_weapon_in_hand(sheet, item.name))
        case orders.Restock(id):
            _restock(transaction, id)
        case orders.Hire(index):
            require(
                0 <= index < len(stop.recruits) and index not in transaction.state.hired,
                "Nobody of the kind is here",
            )
            require(not transaction.company_is_full, "The company is full")
            transaction.pay(stop.recruits[index].price)
            transaction.update_state(hired=(*transaction.state.hired, index))
            transaction.enlist(stop.recruits[index])


def _is_implant(book: Book, name: str) -> bool:
    return isinstance(item := book.gear[name], Equipment) and item.lace


def _restock(transaction: CampaignTransaction, id: int) -> None:
    member, stop = transaction.member(id), transaction.state.stop
    sheet, cost = restocked(transaction.book, member.sheet)
    require(sheet != member.sheet, "Fully stocked")
    require(
        stop.depot or (stop.market and member.person),
        "Needs a depot or a market" if member.person else "Needs a depot",
    )
    transaction.pay(cost)
    transaction.update_member(id, sheet=sheet)
