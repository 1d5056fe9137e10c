// Works out and words what a stake could pay.
import type { PotFragment } from "#graphql";
import { countOf, percent } from "@/format";

/** Writes a multiplier of 0.33 as "lose 67%", and one of 1.65 as "win 65%". */
export function gainOrLoss(multiplier: number): string {
  if (multiplier === 1) return "break even";
  return `${multiplier < 1 ? "lose" : "win"} ${percent(Math.abs(multiplier - 1))}`;
}

/** In a small pot several thresholds can have the same count, and only the last of those pays. */
export function payingThresholds({ thresholds }: PotFragment): PotFragment["thresholds"] {
  return thresholds.filter((mark, index) => mark.count !== thresholds[index + 1]?.count);
}

/** Says what a stake of `amount` comes to, for each range of the pot's count from the lowest. */
export function outcomes(pot: PotFragment, amount: number): { range: string; result: string }[] {
  const steps = [{ count: 0, multiplier: 0 }, ...payingThresholds(pot)];
  return steps.map(({ count: from, multiplier }, index) => {
    const next = steps[index + 1]?.count;
    const gain = Math.floor((amount * Math.round(multiplier * 100)) / 100) - amount;
    return { range: rangeOf(from, next), result: describeGain(gain) };
  });
}

function describeGain(coins: number): string {
  if (coins === 0) return "Break even";
  return `${coins < 0 ? "Lose" : "Win"} ${countOf(Math.abs(coins), "coin")}`;
}

function rangeOf(from: number, next: number | undefined): string {
  if (next === undefined) return `${from} or more`;
  return next === from + 1 ? `${from}` : `${from} to ${next - 1}`;
}
