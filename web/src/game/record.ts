// Reads a game's events as the turns that a viewer sees.
import type { CheckKind, EventFragment, GameFragment, OptionKind, PlayKind, Side } from "#graphql";

export type EventOf<Name> = Extract<EventFragment, { __typename: Name }>;
export type Roll = EventOf<"PitchThrown" | "SwingTaken" | "ThrowMade" | "CheckMade">;

/** A turn is one call that put the ball in motion, with all that came of it. */
export interface Turn {
  sequence: number;
  rolls: Roll[];
  plays: EventOf<"PlayMade">[];
  /**
   * A card that is only an image has these in place of a swing: the league's dice, and what the offence read off it.
   */
  shown?: EventOf<"DiceShown">;
  selected?: EventOf<"DecisionMade">;
}

/** A scene is what the scoreboard and the diamond show. */
export type Scene = Pick<
  GameFragment,
  "inning" | "half" | "outs" | "score" | "lineScore" | "runners" | "batter" | "pitcher"
> & {
  hits: Record<Side, number>;
  errors: Record<Side, number>;
};

const OPENS_A_TURN: OptionKind[] = ["SWING_AWAY", "BUNT", "HIT_AND_RUN", "STEAL", "INTENTIONAL_WALK"];
const HITS: PlayKind[] = ["SINGLE", "DOUBLE", "TRIPLE", "HOME_RUN"];
/** These dice only say where the ball goes, so they are left to the list of plays. */
const ROUTINE_CHECKS: CheckKind[] = ["FIELDER", "HARD_CHANCE"];

/** Gives the name of a side's field in a game, a score or a fixture. */
export const sideKey = (side: Side): "home" | "away" => (side === "HOME" ? "home" : "away");
export const battingSide = ({ half }: Pick<Scene, "half">): Side => (half === "TOP" ? "AWAY" : "HOME");
/** The sides are listed in the order of a scoreboard. */
export const SIDES: Side[] = ["AWAY", "HOME"];

/** Gives the events that still stand after any undo. */
export function withoutUndone(events: EventFragment[]): EventFragment[] {
  let kept: EventFragment[] = [];
  for (const event of events) {
    if (event.__typename === "DecisionUndone") kept = kept.filter(({ sequence }) => sequence < event.fromSequence);
    else kept.push(event);
  }
  return kept;
}

export function isRoll(event: EventFragment): event is Roll {
  if (event.__typename === "CheckMade") return !ROUTINE_CHECKS.includes(event.checkKind);
  return event.__typename === "PitchThrown" || event.__typename === "SwingTaken" || event.__typename === "ThrowMade";
}

export function isSelection(event: EventFragment): boolean {
  return event.__typename === "DecisionMade" && ["SELECT_RESULT", "DECLARE_RESULT"].includes(event.optionKind);
}

function opensATurn(event: EventFragment): boolean {
  if (event.__typename === "IconUsed") return event.icon === "STOLEN_BASE";
  return event.__typename === "DecisionMade" && OPENS_A_TURN.includes(event.optionKind);
}

export function turnsOf(events: EventFragment[]): Turn[] {
  const turns: Turn[] = [];
  for (const event of events) {
    const turn = turns.at(-1);
    if (opensATurn(event)) {
      turns.push({ sequence: event.sequence, rolls: [], plays: [] });
      continue;
    }
    if (!turn) continue;
    if (isRoll(event)) turn.rolls.push(event);
    else if (event.__typename === "PlayMade") turn.plays.push(event);
    else if (event.__typename === "DiceShown") turn.shown = event;
    else if (event.__typename === "DecisionMade" && isSelection(event)) turn.selected = event;
  }
  return turns.filter(({ rolls, plays, shown }) => shown || rolls.length + plays.length > 0);
}

/** Gives the number, from 1, of the turn that has this event, or that came next after it. */
export function turnNumberAt(turns: Turn[], sequence: number): number {
  const hasReached = (turn: Turn) => [turn, ...turn.rolls, ...turn.plays].some((part) => part.sequence >= sequence);
  return turns.findIndex(hasReached) + 1 || turns.length;
}

export function sceneOf(game: GameFragment): Scene {
  return {
    ...game,
    score: game.officialResult?.score ?? game.score,
    hits: { HOME: game.home.hits, AWAY: game.away.hits },
    errors: { HOME: game.home.errors, AWAY: game.away.errors },
  };
}

/** Gives the field as the last of `turns` left it. */
export function sceneAfter(turns: Turn[]): Scene | undefined {
  const plays = turns.flatMap((turn) => turn.plays.map(({ play }) => play));
  const lineScore: Scene["lineScore"] = [];
  const hits: Scene["hits"] = { HOME: 0, AWAY: 0 };
  const errors: Scene["errors"] = { HOME: 0, AWAY: 0 };
  for (const play of plays) {
    const side = battingSide(play);
    const line = lineScore[play.inning - 1] ?? { inning: play.inning, away: 0 };
    lineScore[play.inning - 1] = line;
    line[sideKey(side)] = (line[sideKey(side)] ?? 0) + play.runs;
    if (HITS.includes(play.kind)) hits[side] += 1;
    if (play.errorBy) errors[side === "HOME" ? "AWAY" : "HOME"] += 1;
  }
  const last = plays.at(-1);
  return last && { ...last, ...last.after, lineScore, hits, errors };
}

/** Adds what was done before a game was carried over, which is whatever `turns`, all of its own, do not account for. */
export function withCarriedOver(scene: Scene, game: GameFragment, turns: Turn[]): Scene {
  const played = sceneAfter(turns) ?? scene;
  const carriedRuns = (side: "home" | "away") =>
    played.lineScore.reduce((left, line) => left - (line[side] ?? 0), game.score[side]);
  const hits = (side: Side) => scene.hits[side] + game[sideKey(side)].hits - played.hits[side];
  const lineScore = Array.from(scene.lineScore, (line, index) => {
    const inning = index + 1;
    // The runs that were carried over are shown in the first inning.
    const runs = (side: "home" | "away") => (line?.[side] ?? 0) + (inning === 1 ? carriedRuns(side) : 0);
    const isHomeYetToBat = inning === scene.inning && scene.half === "TOP";
    return { inning, away: runs("away"), home: isHomeYetToBat ? undefined : runs("home") };
  });
  return { ...scene, lineScore, hits: { HOME: hits("HOME"), AWAY: hits("AWAY") } };
}
