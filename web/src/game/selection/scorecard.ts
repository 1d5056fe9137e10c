// Says what can be entered on a scorecard, for each kind of play.
import type { Base, ChartResult, DeclaredPlay, GameResultDeclareInput, Position, RunnerMoveInput } from "#graphql";
import { RESULTS } from "@/cards/printed";
import { enumLabel } from "@/format";
import type { Choice } from "@/ui/fields";

export type Happening = ChartResult | DeclaredPlay;
export type BatterMove = Pick<GameResultDeclareInput, "batterTo" | "isBatterOut">;

const BASES: Base[] = ["FIRST", "SECOND", "THIRD", "HOME"];
/** The fielders are in the order of their numbers on a scorecard. */
const NUMBERED: Position[] = [
  "PITCHER",
  "CATCHER",
  "FIRST_BASE",
  "SECOND_BASE",
  "THIRD_BASE",
  "SHORTSTOP",
  "LEFT_FIELD",
  "CENTER_FIELD",
  "RIGHT_FIELD",
];
const PLAYS: Record<DeclaredPlay, string> = {
  LINE_OUT: "Line-out",
  ERROR: "Reaches on an error",
  HIT_BY_PITCH: "Hit by pitch",
  INTERFERENCE: "Catcher's interference",
  STRIKEOUT_WILD_PITCH: "Strikeout, reaches on a wild pitch",
  STRIKEOUT_PASSED_BALL: "Strikeout, reaches on a passed ball",
  WILD_PITCH: "Wild pitch",
  PASSED_BALL: "Passed ball",
  BALK: "Balk",
  PICK_OFF: "Pick-off",
};
const NEED_A_RUNNER: Happening[] = ["WILD_PITCH", "PASSED_BALL", "BALK", "PICK_OFF"];
/** On these the rules move the runners, and there is nothing more to enter. */
const AWARDS: Happening[] = ["HIT_BY_PITCH", "INTERFERENCE", "BALK"];
/** On these a runner can be put out at the base that he started from. */
const CATCH_RUNNERS_OFF: Happening[] = ["POP_UP", "FLY_BALL", "LINE_OUT", "PICK_OFF"];
const NO_ERROR: Happening[] = [
  ...AWARDS,
  "WALK",
  "HOME_RUN",
  "WILD_PITCH",
  "PASSED_BALL",
  "STRIKEOUT_WILD_PITCH",
  "STRIKEOUT_PASSED_BALL",
];
/** A batter who reaches on one of these has this base, and may try for more. */
const BASE_EARNED: Partial<Record<Happening, Base>> = {
  SINGLE: "FIRST",
  SINGLE_PLUS: "FIRST",
  DOUBLE: "SECOND",
  TRIPLE: "THIRD",
  ERROR: "FIRST",
  STRIKEOUT_WILD_PITCH: "FIRST",
  STRIKEOUT_PASSED_BALL: "FIRST",
};

const basesAfter = (base: Base): Base[] => BASES.slice(BASES.indexOf(base) + 1);
const safeAt = (base: Base): string => (base === "HOME" ? "Scores" : `To ${base.toLowerCase()}`);
const outAt = (base: Base): string => `Out at ${base.toLowerCase()}`;
const isChartResult = (happening: Happening): happening is ChartResult => happening in RESULTS;

export const isAward = (happening: Happening): boolean => AWARDS.includes(happening);
export const mayHaveError = (happening: Happening): boolean => !NO_ERROR.includes(happening);

export function happenings(hasRunners: boolean): Choice<Happening>[] {
  const results = (Object.keys(RESULTS) as ChartResult[]).map((value) => ({ value, label: enumLabel(value) }));
  const plays = (Object.keys(PLAYS) as DeclaredPlay[]).map((value) => ({ value, label: PLAYS[value] }));
  return [...results, ...plays].filter(({ value }) => hasRunners || !NEED_A_RUNNER.includes(value));
}

export function asInput(happening: Happening): Pick<GameResultDeclareInput, "result" | "play"> {
  return isChartResult(happening) ? { result: happening } : { play: happening };
}

export function runnerMoves(happening: Happening, from: Base): Choice<RunnerMoveInput | undefined>[] {
  const ahead = basesAfter(from);
  const basesOfOuts = CATCH_RUNNERS_OFF.includes(happening) ? [from, ...ahead] : ahead;
  return [
    { value: undefined, label: "Stays" },
    ...ahead.map((to) => ({ value: { from, to }, label: safeAt(to) })),
    ...basesOfOuts.map((to) => ({ value: { from, to, isOut: true }, label: outAt(to) })),
  ];
}

/** Gives the ways in which the batter can end the play, or none if the result settles it. */
export function batterMoves(happening: Happening): Choice<BatterMove | undefined>[] {
  const earned = BASE_EARNED[happening];
  if (earned) {
    const further = basesAfter(earned);
    return [
      { value: undefined, label: safeAt(earned) },
      ...further.map((batterTo) => ({ value: { batterTo }, label: safeAt(batterTo) })),
      ...further.map((batterTo) => ({ value: { batterTo, isBatterOut: true }, label: outAt(batterTo) })),
    ];
  }
  if (happening !== "GROUND_BALL" && happening !== "STRIKEOUT") return [];
  const label = happening === "GROUND_BALL" ? "Safe, and a runner is out instead" : "Safe on an error";
  return [
    { value: undefined, label: "Out" },
    { value: { batterTo: "FIRST" }, label },
  ];
}

export const ERROR_MAKERS: Choice<Position | undefined>[] = [
  { value: undefined, label: "Nobody" },
  ...NUMBERED.map((value) => ({ value, label: enumLabel(value) })),
];

/** Reads fielders as a scorer writes them, such as "6-4-3" or "643". */
export function readFielders(text: string): Position[] {
  return [...text].flatMap((letter) => NUMBERED[Number(letter) - 1] ?? []);
}
