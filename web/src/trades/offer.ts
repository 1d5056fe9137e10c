import {
  type CardFragment,
  type GoodsFragment,
  type OfferFragment,
  OfferNewsDocument,
  type TradeGoodsInput,
} from "#graphql";
import { follow, onConnect } from "@/api/socket";
import { type Typed, whole } from "@/cards/filter";
import { count, words } from "@/format";

export interface Goods {
  cards: CardFragment[];
  coins: Typed;
}

export function inputOf({ cards, coins }: Goods): TradeGoodsInput {
  return { cardIds: cards.map(({ id }) => id), coins: whole(coins) ?? 0 };
}

export function describe({ cards, coins }: GoodsFragment): string {
  return (
    [...cards.map(({ template }) => template.name), ...(coins ? [count(coins, "coin")] : [])].join(", ") || "nothing"
  );
}

/** The offer from one of its sides. Which is `fromTeam` changes with each counter. */
export function seenBy(offer: OfferFragment, isOwn: (teamId: string) => boolean) {
  const isAsked = isOwn(offer.toTeam.id);
  const [own, other] = isAsked ? [offer.toTeam, offer.fromTeam] : [offer.fromTeam, offer.toTeam];
  const [gives, gets] = isAsked ? [offer.requested, offer.offered] : [offer.offered, offer.requested];
  const mustAnswer = isAsked && offer.status === "OPEN";
  const state = mustAnswer ? "Your answer" : offer.status === "OPEN" ? "Sent" : words(offer.status);
  return { ...offer, own, other, gives, gets, mustAnswer, state };
}

export function onOffers(teamId: string, reload: () => unknown): void {
  follow(
    OfferNewsDocument,
    () => ({ teamId }),
    () => reload(),
  );
  onConnect(reload);
}
