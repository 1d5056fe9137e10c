import type { SettledOutcome } from "#graphql";

const WORDS: Record<SettledOutcome, { what: string; when: string }> = {
  PLAYOFFS: { what: "the playoffs", when: "the playoffs began" },
  PRIZES: { what: "the prizes", when: "the prizes were paid" },
};

/** Such as "after the playoffs began, so it did not change the playoffs". Nothing if the correction came in time. */
export function lateness(tooLateFor: SettledOutcome[]): string | undefined {
  const words = tooLateFor.map((outcome) => WORDS[outcome]);
  const last = words.at(-1);
  return last && `after ${last.when}, so it did not change ${words.map(({ what }) => what).join(" or ")}`;
}
