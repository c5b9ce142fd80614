"""Advancement, with a rule in place of each permission that a GM would give (SRD §8)."""

from game.campaign import orders
from game.campaign.transaction import CampaignTransaction, need
from rules.aegis.progression import advancement
from rules.aegis.terms import Attribute, Effect


def advance(transaction: CampaignTransaction, order: orders.Advance) -> None:
    book, id, member = transaction.book, order.member, transaction.person(order.member)
    match order:
        case orders.Raise(_, attribute):
            sheet, cost = advancement.raise_attribute(book, member.sheet, attribute)
            need(set(member.trained).isdisjoint(Attribute), "One attribute at each stop")
            need(not member.sheet.wounds, "Not while wounded")
            transaction.update(id, trained=(*member.trained, attribute.value))
            deed = f"raises {attribute} to {sheet.attributes[attribute]}"
        case orders.Train(_, skill):
            sheet, cost = advancement.raise_skill(book, member.sheet, skill)
            need(book.skills[skill] not in member.trained, "One rank in a skill at each stop")
            transaction.update(id, trained=(*member.trained, book.skills[skill]))
            deed = f"trains {book.skills[skill]} to {sheet.skills[book.skills[skill]]}"
        case orders.Learn(_, name):
            sheet, cost = advancement.learn(book, member.sheet, name)
            talent = book.talents[name]
            need(not talent.trait or talent.name in member.offers, "A trait must first be earned in an event")
            need(
                talent.effect is not Effect.AUGMENTED or transaction.state.stop.facility,
                "Needs a medical facility",
            )
            deed = f"gains {talent.name}"
        case orders.BuyOff(_, name):
            sheet, cost = advancement.buy_off(book, member.sheet, name)
            missions = book.career.rulings.buy_off_missions
            need(member.missions >= missions, f"Must first be lived with for {missions} missions")
            need(not member.sheet.wounds, "Not while wounded")
            deed = f"is rid of {book.talents[name].name}"
    need(transaction.state.legs, "Not before the first mission")
    need(transaction.who(id).conscious, "Unconscious")
    need(cost <= member.xp, f"Needs {cost} XP")
    transaction.update(id, sheet=sheet, xp=member.xp - cost)
    transaction.note(f"{member.name} {deed}, for {cost} XP.")
