// Writes a review's numbers and moments.
import type { Half } from "#graphql";
import { ordinal } from "@/format";

/** Writes a share as percentage points: 0.034 is "3.4". */
export const points = (share: number): string => (share * 100).toFixed(1);

/** Writes percentage points as "+3.4", "−0.2" or "0.0". */
export function signedPoints(value: number): string {
  const size = Math.abs(value).toFixed(1);
  if (size === "0.0") return size;
  return value < 0 ? `−${size}` : `+${size}`;
}

export function halfInning({ half, inning }: { half: Half; inning: number }): string {
  return `${half === "TOP" ? "Top" : "Bottom"} ${ordinal(inning)}`;
}
