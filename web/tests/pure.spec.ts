// What needs no browser.
import { createHash, createHmac } from "node:crypto";
import { expect, test } from "@playwright/test";
import { swapSlots, withBatter, withPitcher, withPosition } from "../src/decks/lineup";
import { formatCountdown, ordinal, surname, timeSpan } from "../src/format";
import { faultIn } from "../src/game/dice/verify";
import { changesThatMatter } from "../src/game/dock/options";
import { benchRefusals } from "../src/game/dock/refusals";
import { turnsOf, withoutUndone } from "../src/game/record";
import { darkPalette, luminance, palette } from "../src/league/theme";

const DARK_SURFACE = "#161f2e";

test("a changed die, nonce or seed is caught", () => {
  const seed = Buffer.alloc(32, 7);
  const dice = {
    seed: seed.toString("hex"),
    commitment: createHash("sha256").update(seed).digest("hex"),
    homeNonce: "a",
    awayNonce: "",
  };
  const rolls = Array.from(
    { length: 100 },
    (_, index) =>
      (createHmac("sha256", seed)
        .update(`a::${index}`)
        .digest()
        .find((byte) => byte < 240) %
        20) +
      1,
  );
  expect(faultIn(dice, rolls)).toBeUndefined();
  expect(faultIn(dice, rolls.with(41, (rolls[41] % 20) + 1))).toMatch(/^Die 41 /);
  expect(faultIn({ ...dice, awayNonce: "b" }, rolls)).toMatch(/^Die /);
  for (const seed of ["08".repeat(32), "not hex"]) expect(faultIn({ ...dice, seed }, rolls)).toMatch(/does not match/);
});

test("any two colours give readable text", () => {
  const contrast = (one, other) => (luminance(one) + 0.05) / (luminance(other) + 0.05);
  for (let rgb = 0; rgb <= 0xffffff; rgb += 65_793) {
    for (const color of [rgb, rgb & 0xff0000, rgb & 0x00ffff, rgb & 0x0000ff].map(
      (value) => `#${value.toString(16).padStart(6, "0")}`,
    )) {
      const { brand, accent } = palette({ primaryColor: color, accentColor: color });
      expect(Math.min(contrast("#ffffff", brand), contrast(accent, "#17202e"))).toBeGreaterThanOrEqual(7);
      const { primary, brandInk } = darkPalette(brand);
      expect(contrast("#ffffff", primary)).toBeGreaterThanOrEqual(4.5);
      expect(contrast(primary, DARK_SURFACE)).toBeGreaterThanOrEqual(3);
      expect(contrast(brandInk, DARK_SURFACE)).toBeGreaterThanOrEqual(7);
    }
  }
  expect(palette({ primaryColor: "#14305a", accentColor: "#f5b83d" })).toEqual({ brand: "#14305a", accent: "#f5b83d" });
});

test("a walk that is taken back is no turn", () => {
  const events = [
    { __typename: "DecisionMade", optionKind: "INTENTIONAL_WALK" },
    { __typename: "PlayMade" },
    { __typename: "DecisionUndone", fromSequence: 1 },
    { __typename: "DecisionMade", optionKind: "PITCH" },
    { __typename: "DecisionMade", optionKind: "SWING_AWAY" },
    { __typename: "SwingTaken" },
    { __typename: "PlayMade" },
  ].map((event, index) => ({ ...event, sequence: index + 1 }));
  expect(turnsOf(withoutUndone(events))).toEqual([{ sequence: 5, rolls: [events[5]], plays: [events[6]] }]);
});

test("the dock gets the best change of each kind, if it clearly beats the plain call", () => {
  const option = (kind, winProbability) => ({ kind, winProbability, isDefault: kind === "SWING_AWAY" });
  const plain = option("SWING_AWAY", 0.4);
  const best = option("PINCH_HIT", 0.43);
  const others = [option("STEAL", 0.5), option("PINCH_HIT", 0.41), option("PINCH_RUN", 0.402)];
  expect(changesThatMatter([plain, ...others, best])).toEqual([best]);
});

test("the bench says when both changes for a batter are used, which a steal does not renew", () => {
  const batter = { rosterSlot: 0, name: "Ann Batter" };
  const options = [{ substitutions: [{ replaces: batter }] }];
  const game = { half: "TOP", batter, runners: [], decision: { side: "AWAY", kind: "OFFENCE", options } };
  const refusals = (...events) => benchRefusals({ game, own: { side: "AWAY" }, events });
  const change = (side) => ({ __typename: "DecisionMade", optionKind: "PINCH_HIT", side });
  const play = (kind) => ({ __typename: "PlayMade", play: { kind } });
  expect(refusals(change("AWAY"), play("STEAL"), change("AWAY"))).toEqual([expect.stringContaining("two changes")]);
  expect(refusals(change("AWAY"), play("SINGLE"), change("AWAY"))).toEqual([]);
  expect(refusals(change("HOME"), change("AWAY"))).toEqual([]);
});

test("an edit keeps a lineup whole", () => {
  const start = {
    startingPitcherId: "p",
    lineup: [
      { cardId: "a", position: "CATCHER" },
      { cardId: "b", position: "SHORTSTOP" },
      { cardId: "p", position: "PITCHER" },
    ],
  };
  const brief = ({ lineup }) => lineup.map(({ cardId, position }) => cardId + position[0]).join(" ");
  expect(brief(swapSlots(start, 2, 1))).toBe("aC pP bS");
  expect(brief(withBatter(start, 0, "b"))).toBe("bS aC pP");
  expect(brief(withBatter(start, 0, "c"))).toBe("cC bS pP");
  expect(brief(withPosition(start, 0, "SHORTSTOP"))).toBe("aS bC pP");
  expect(brief(withPitcher(start, "q"))).toBe("aC bS qP");
});

test("names, times and innings are written short", () => {
  expect(["Ronald Acuña Jr.", "J. D. Martinez", "Elly De La Cruz", "Ichiro"].map(surname)).toEqual([
    "Acuña Jr.",
    "Martinez",
    "De La Cruz",
    "Ichiro",
  ]);
  expect([-1, 14.2, 125, 12_000].map(formatCountdown)).toEqual(["0:00", "0:15", "2:05", "3 h 20 min"]);
  expect([86_400, 172_800, 200_000].map(formatCountdown)).toEqual(["24 h", "2 days", "2 days 7 h"]);
  expect([15, 120, 5400, 86_400].map(timeSpan)).toEqual(["15 seconds", "2 minutes", "1 hour 30 minutes", "1 day"]);
  expect([1, 2, 3, 11, 21].map(ordinal)).toEqual(["1st", "2nd", "3rd", "11th", "21st"]);
});
