// Says which options the dock shows, and what a small button says of each.
import type { OptionFragment, OptionKind } from "#graphql";
import { enumLabel, percent, surname } from "@/format";

/** There is a change for each man who could come in, so most of them are only in the sheets. */
export const CHANGES: OptionKind[] = ["PINCH_HIT", "PINCH_RUN", "PITCHING_CHANGE"];

/** This is the gain in win probability for which the server asks a manager under "Only when it matters". */
const WHAT_MATTERS = 0.005;

/** Gives the best change of each kind, if it is good enough to be why the manager was asked. */
export function changesThatMatter(options: OptionFragment[]): OptionFragment[] {
  const plain = options.find(({ isDefault }) => isDefault)?.winProbability;
  if (typeof plain !== "number") return [];
  const gain = (option: OptionFragment): number => (option.winProbability ?? plain) - plain;
  const bestFirst = options.filter((option) => gain(option) >= WHAT_MATTERS).sort((a, b) => gain(b) - gain(a));
  return CHANGES.flatMap((kind) => bestFirst.find((option) => option.kind === kind) ?? []);
}

export function briefLabel({ kind, label, alignment, runners, substitutions }: OptionFragment): string {
  const [lead, trail] = runners;
  const base = lead?.to.toLowerCase();
  const toward = base === "home" ? base : `to ${base}`;
  const newcomer = surname(substitutions[0]?.player.name ?? "");
  switch (kind) {
    case "PITCH":
      return alignment && alignment !== "NORMAL" ? enumLabel(alignment) : label;
    case "INTENTIONAL_WALK":
      return "Walk the batter";
    case "STEAL":
      return trail ? "Double steal" : `Steal ${base}`;
    case "SEND":
      return trail ? "Send both runners" : `Send ${surname(lead?.player.name ?? "")} ${toward}`;
    case "THROW":
      return `Throw ${toward}`;
    case "PINCH_HIT":
      return `Pinch-hit ${newcomer}`;
    case "PINCH_RUN":
      return `Run ${newcomer} for ${surname(substitutions[0]?.replaces?.name ?? "")}`;
    case "PITCHING_CHANGE":
      return `Bring in ${newcomer}`;
    case "USE_ICON":
      // The effect comes after the colon.
      return label.replace(/:.*/, "");
    default:
      return label;
  }
}

/** Gives an option's odds in few words. Of two runners it gives the worse chance, as the server's `odds` do. */
export function briefOdds({ kind, pitch, runners }: OptionFragment): string | undefined {
  if (pitch) return `${percent(pitch.offenceChance)} chance of advantage`;
  if (!runners.length) return undefined;
  const safe = Math.min(...runners.map(({ contest }) => contest.offenceChance));
  return kind === "THROW" ? `${percent(1 - safe)} out` : `${percent(safe)} safe`;
}
