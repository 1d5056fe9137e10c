// Splits a result into the steps that led to it, as the winner's chance in percentage points.
import type { GameReviewFragment, Side } from "#graphql";

export type Parts = Record<"opening" | "dice" | "ownDecisions" | "otherDecisions", number>;

type Review = Pick<GameReviewFragment, "opening" | "homeDecisions" | "awayDecisions">;

const inTenths = (share: number): number => Math.round(share * 1000);

/** Each part has one decimal. The dice take what rounding leaves over, so that the parts as shown make 100. */
export function partsOf(review: Review, winner: Side): Parts {
  const isHome = winner === "HOME";
  const opening = inTenths(isHome ? review.opening : 1 - review.opening);
  const ownDecisions = inTenths(isHome ? review.homeDecisions : -review.awayDecisions);
  const otherDecisions = inTenths(isHome ? review.awayDecisions : -review.homeDecisions);
  const dice = 1000 - opening - ownDecisions - otherDecisions;
  return {
    opening: opening / 10,
    dice: dice / 10,
    ownDecisions: ownDecisions / 10,
    otherDecisions: otherDecisions / 10,
  };
}
