"""Members advance by spending XP, with a rule in place of each permission that a GM would give (SRD §8)."""

from game.campaign import orders
from game.campaign.transaction import CampaignTransaction, require
from rules.aegis.progression import advancement
from rules.aegis.terms import Attribute, TalentEffect


def advance(transaction: CampaignTransaction, order: orders.Advance) -> None:
    book, id, member = transaction.book, order.member, transaction.person(order.member)
    match order:
        case orders.RaiseAttribute(_, attribute):
            sheet, cost = advancement.raise_attribute(book, member.sheet, attribute)
            require(set(member.trained).isdisjoint(Attribute), "One attribute at each stop")
            require(not member.sheet.wounds, "Not while wounded")
            transaction.update_member(id, trained=(*member.trained, attribute.value))
            description = f"raises {attribute} to {sheet.attributes[attribute]}"
        case orders.TrainSkill(_, skill):
            sheet, cost = advancement.raise_skill(book, member.sheet, skill)
            require(book.skills[skill] not in member.trained, "One rank in a skill at each stop")
            transaction.update_member(id, trained=(*member.trained, book.skills[skill]))
            description = f"trains {book.skills[skill]} to {sheet.skills[book.skills[skill]]}"
        case orders.LearnTalent(_, name):
            sheet, cost = advancement.learn(book, member.sheet, name)
            talent = book.talents[name]
            require(
                not talent.trait or talent.name in member.offered_traits,
                "A trait must first be earned in an event",
            )
            require(
                talent.effect is not TalentEffect.AUGMENTED or transaction.state.stop.facility,
                "Needs a medical facility",
            )
            description = f"gains {talent.name}"
        case orders.BuyOffTalent(_, name):
            sheet, cost = advancement.buy_off(book, member.sheet, name)
            missions = book.career.rulings.buy_off_missions
            require(member.missions >= missions, f"Must first be lived with for {missions} missions")
            require(not member.sheet.wounds, "Not while wounded")
            description = f"is rid of {book.talents[name].name}"
    require(transaction.state.results, "Not before the first mission")
    require(transaction.combatant(id).conscious, "Unconscious")
    require(cost <= member.xp, f"Needs {cost} XP")
    transaction.update_member(id, sheet=sheet, xp=member.xp - cost)
    transaction.log(f"{member.name} {description}, for {cost} XP.")
