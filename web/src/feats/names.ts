// Names the feats, and describes the hands that they make.
import { ArrowLeftRight, Flame, Footprints, Rocket, Trophy } from "@lucide/vue";
import type { Component } from "vue";
import type { Feat, WeeklyHand } from "#graphql";

export const FEATS: Record<Feat, { name: string; icon: Component }> = {
  WIN: { name: "A win", icon: Trophy },
  HOME_RUN: { name: "A home run", icon: Rocket },
  STOLEN_BASE: { name: "A stolen base", icon: Footprints },
  TEN_STRIKEOUTS: { name: "Ten strikeouts by your pitchers in one game", icon: Flame },
  TRADE_OR_CRAFT: { name: "A trade or a craft", icon: ArrowLeftRight },
};

export const HANDS: Record<WeeklyHand, string> = {
  PAIR: "The same feat on two days",
  TWO_PAIR: "Two feats, on two days each",
  THREE_OF_A_KIND: "The same feat on three days",
  STRAIGHT: "All five feats, on five days in a row",
  FULL_HOUSE: "One feat on three days, and another on two",
  FOUR_OF_A_KIND: "The same feat on four days",
  FLUSH: "The same feat on five days",
  STRAIGHT_FLUSH: "The same feat on five days in a row",
  ROYAL_FLUSH: "All five feats in the order listed, on five days in a row",
};
