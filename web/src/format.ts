// Writes numbers, times and names as the screens show them.
import { formatTimeAgo } from "@vueuse/core";

export const formatNumber = (value: number): string => value.toLocaleString("en");
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);
export const countOf = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const timeAgo = (time: string): string => formatTimeAgo(new Date(time));
export const formatDay = (time: string): string =>
  new Date(time).toLocaleDateString(undefined, { month: "short", day: "numeric" });
/** Writes a calendar date, which is the same in every time zone. */
export const formatCalendarDate = (text: string): string =>
  new Date(text).toLocaleDateString(undefined, { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" });
export const formatDayAndTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
/** Writes a share as ".667" or "1.000". */
export const formatAverage = (share: number): string => share.toFixed(3).replace(/^0/, "");

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
export const ordinal = (value: number): string => `${value}${SUFFIXES[ordinals.select(value)] ?? "th"}`;

/** Writes "PINCH_HITTER" as "Pinch hitter". It also names the enum values that a later server adds. */
export function enumLabel(name: string): string {
  return name.charAt(0) + name.slice(1).toLowerCase().replaceAll("_", " ");
}

/** Writes what a clock has left: "1:05", "3 h 20 min", "24 h" or "2 days 4 h". */
export function formatCountdown(seconds: number): string {
  const wholeSeconds = Math.max(0, Math.ceil(seconds));
  const minutes = Math.floor(wholeSeconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days${unlessZero(hours % 24, "h")}`;
  if (hours >= 1) return `${hours} h${unlessZero(minutes % 60, "min")}`;
  return `${minutes}:${String(wholeSeconds % 60).padStart(2, "0")}`;
}

function unlessZero(amount: number, unit: string): string {
  return amount ? ` ${amount} ${unit}` : "";
}

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** Writes a length of time in a sentence: "15 seconds", "1 day" or "1 hour 30 minutes". */
export function timeSpan(seconds: number): string {
  const parts: string[] = [];
  let left = Math.round(seconds);
  for (const [unit, length] of Object.entries(SECONDS_IN)) {
    if (left >= length) parts.push(countOf(Math.floor(left / length), unit));
    left %= length;
  }
  return parts.join(" ") || "0 seconds";
}

export function inningsPitched(outs: number): string {
  return `${Math.floor(outs / 3)}.${outs % 3}`;
}

/** Shortens "Ronald Acuña Jr." to "Acuña Jr.". */
export function surname(name: string): string {
  return name.replace(/^(\S\. )*\S+ (?=.{3})/u, "");
}
