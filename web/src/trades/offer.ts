// Reads a trade offer from the viewer's side.
import {
  type CardFragment,
  type FranchisePickFragment,
  type GoodsFragment,
  type OfferFragment,
  OfferNewsDocument,
  type TradeGoodsInput,
  type TraderFragment,
} from "#graphql";
import { useSubscription } from "@/api/socket";
import { countOf, enumLabel } from "@/format";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";

export interface Goods {
  cards: CardFragment[];
  picks: FranchisePickFragment[];
  coins: NumberFieldValue;
}

export function inputOf({ cards, picks, coins }: Goods): TradeGoodsInput {
  return { cardIds: cards.map(({ id }) => id), pickIds: picks.map(({ id }) => id), coins: wholeNumber(coins) ?? 0 };
}

export function describeGoods({ cards, picks, coins }: GoodsFragment): string {
  const parts = cards.map(({ template }) => template.name);
  parts.push(...picks.map(({ year, round }) => `a round ${round} pick in year ${year}`));
  if (coins) parts.push(countOf(coins, "coin"));
  return parts.join(", ") || "nothing";
}

/** An obstacle is a card or a pick that keeps a trade from being carried out. An offer reserves nothing. */
export interface Obstacle {
  id: string;
  isGone: boolean;
  message: string;
}

function obstaclesOf(giver: TraderFragment, goods: GoodsFragment): Obstacle[] {
  return [...cardObstacles(giver, goods), ...pickObstacles(giver, goods)];
}

function pickObstacles(giver: TraderFragment, goods: GoodsFragment): Obstacle[] {
  const gone = goods.picks.filter(({ team, outcome }) => outcome || team.id !== giver.id);
  return gone.map(({ id, year, round }) => ({
    id,
    isGone: true,
    message: `${giver.name} no longer has that round ${round} pick in year ${year}, so the trade cannot go through on these terms.`,
  }));
}

function cardObstacles(giver: TraderFragment, goods: GoodsFragment): Obstacle[] {
  return goods.cards.flatMap(({ id, team, listing, template }) => {
    const isGone = team?.id !== giver.id;
    if (!isGone && !listing) return [];
    const message = isGone
      ? `${giver.name} no longer has ${template.name}, so the trade cannot go through on these terms.`
      : `${giver.name} has put ${template.name} up for sale. The trade cannot go through until that listing ends.`;
    return [{ id, isGone, message }];
  });
}

function stateOf(offer: OfferFragment, mustAnswer: boolean): string {
  if (mustAnswer) return "Waiting for you";
  if (offer.status === "OPEN") return "Waiting for them";
  if (offer.status === "AWAITING_APPROVAL") return "Needs approval";
  return offer.status === "CANCELLED" ? "Withdrawn" : enumLabel(offer.status);
}

/**
 * Gives the offer from the viewer's side, or for a commissioner from `fromTeam`'s. Which that is changes with each
 * counter.
 */
export function seenBy(offer: OfferFragment, isOwn: (teamId: string) => boolean) {
  const isAsked = isOwn(offer.toTeam.id);
  const own = isAsked ? offer.toTeam : offer.fromTeam;
  const other = isAsked ? offer.fromTeam : offer.toTeam;
  const gives = isAsked ? offer.requested : offer.offered;
  const gets = isAsked ? offer.offered : offer.requested;
  const mustAnswer = isAsked && offer.status === "OPEN";
  const isUnfinished = offer.status === "OPEN" || offer.status === "AWAITING_APPROVAL";
  const obstacles = isUnfinished ? [...obstaclesOf(own, gives), ...obstaclesOf(other, gets)] : [];
  const state = stateOf(offer, mustAnswer);
  return { ...offer, own, other, gives, gets, isParty: isOwn(own.id), mustAnswer, isUnfinished, obstacles, state };
}

export type SeenOffer = ReturnType<typeof seenBy>;

/** Gives the name under which the terms of a new offer are kept. */
export const draftName = (ownId: string, otherId: string): string => `offer ${ownId} ${otherId}`;

/** Keeps a team's offers fresh, for as long as the component or scope lasts. */
export function followOffers(teamId: string): void {
  useSubscription(OfferNewsDocument, () => ({ teamId }));
}
