// Says why a change is not on offer. The server lists only the legal ones, so this reads the reason off the game.
import type { EventFragment, GameFragment, GameSideFragment, OptionKind, PlayerFragment } from "#graphql";
import type { PrintedCard } from "@/cards/printed";
import { enumLabel } from "@/format";
import { battingSide } from "../record";

export interface Situation {
  game: GameFragment;
  own: GameSideFragment;
  /** These are the events that stand after any undo. */
  events: EventFragment[];
  cardOf(player: PlayerFragment): PrintedCard | undefined;
}

const CHANGES_A_BATTER = 2;
const LINEUP_CHANGES: OptionKind[] = ["PINCH_HIT", "PINCH_RUN", "PITCHING_CHANGE", "FIX_LINEUP", "SUBSTITUTE"];
const NO_CHANGES_LEFT = "You have made two changes for this batter, which is the most allowed.";

export function benchRefusals(situation: Situation): string[] {
  const { game, own } = situation;
  if (own.side !== battingSide(game)) return ["Pinch hitters and runners come in when your team is at bat."];
  const firstInning = game.rules?.benchFromInning ?? 1;
  if (game.inning < firstInning) return [`In this league, hitters come off the bench from inning ${firstInning} on.`];
  const wait = reasonToWait(situation);
  if (wait) return [wait];
  const replaceable = game.decision?.options.flatMap(({ substitutions }) =>
    substitutions.map(({ replaces }) => replaces?.rosterSlot),
  );
  const inPlay = [game.batter ?? [], game.runners.map(({ player }) => player)].flat();
  return inPlay.filter(({ rosterSlot }) => !replaceable?.includes(rosterSlot)).map((man) => whyHeStays(situation, man));
}

export function bullpenRefusals(situation: Situation): string[] {
  const { game, own } = situation;
  if (own.side === battingSide(game)) return ["A reliever comes in when your team is in the field."];
  const wait = reasonToWait(situation);
  if (wait) return [wait];
  if (game.decision?.kind === "FIX_LINEUP") return ["Close this, and take the field first."];
  const mayRelieve = game.decision?.options.some(({ kind }) => kind === "PITCHING_CHANGE");
  return mayRelieve || !own.pitcher ? [] : [whyPitcherStays(own.pitcher)];
}

function reasonToWait({ game, own, events }: Situation): string | undefined {
  if (game.isPaused) return "Nobody can come in while the game is paused.";
  if (game.decision?.side !== own.side) return "You can make a change when it is your call.";
  if (!["OFFENCE", "DEFENCE", "FIX_LINEUP"].includes(game.decision.kind)) {
    return "You can make a change once this play is over.";
  }
  return changesForThisBatter(events, own) >= CHANGES_A_BATTER ? NO_CHANGES_LEFT : undefined;
}

function changesForThisBatter(events: EventFragment[], own: GameSideFragment): number {
  let changes = 0;
  for (const event of events) {
    if (event.__typename === "HalfStarted") changes = 0;
    if (event.__typename === "PlayMade" && event.play.kind !== "STEAL") changes = 0;
    if (event.__typename === "DecisionMade" && event.side === own.side && LINEUP_CHANGES.includes(event.optionKind)) {
      changes++;
    }
  }
  return changes;
}

function whyHeStays({ own, cardOf }: Situation, man: PlayerFragment): string {
  if (man.rosterSlot === own.pitcher?.rosterSlot) {
    return own.bullpen.length ? whyPitcherStays(man) : `${man.name} has to stay in: he is your last pitcher.`;
  }
  const held = own.lineup.find(({ player }) => player.rosterSlot === man.rosterSlot)?.position;
  const left = [...own.lineup.map(({ player }) => player), ...own.bench];
  const able = left.filter((player) => cardOf(player)?.hitter?.positions.some(({ position }) => position === held));
  if (held && able.length === 1 && able[0]?.rosterSlot === man.rosterSlot) {
    const role = held === "CATCHER" ? "catcher" : `player for ${enumLabel(held).toLowerCase()}`;
    return `${man.name} has to stay in: he is your only ${role}.`;
  }
  return `${man.name} has to stay in: without him, you could not fill every position.`;
}

function whyPitcherStays({ name }: PlayerFragment): string {
  return `${name} has to stay in for now. A starter may leave from the 5th inning or once he is tired, and a reliever after facing one batter.`;
}
