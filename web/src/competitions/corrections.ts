// Says what a corrected result came too late to change.
import type { SettledOutcome } from "#graphql";

const WORDS: Record<SettledOutcome, { what: string; when: string }> = {
  PLAYOFFS: { what: "the playoffs", when: "the playoffs began" },
  PRIZES: { what: "the prizes", when: "the prizes were paid" },
};

/** Gives words such as "after the playoffs began, so it did not change the playoffs", or nothing if it came in time. */
export function describeLateCorrection(tooLateFor: SettledOutcome[]): string | undefined {
  const outcomes = tooLateFor.map((outcome) => WORDS[outcome]);
  const last = outcomes.at(-1);
  return last && `after ${last.when}, so it did not change ${outcomes.map(({ what }) => what).join(" or ")}`;
}
