import { ArrowLeftRight, Flame, Footprints, Rocket, Trophy } from "@lucide/vue";
import type { Component } from "vue";
import type { Feat, WeeklyHand } from "#graphql";

export const FEATS: Record<Feat, { name: string; icon: Component }> = {
  WIN: { name: "A win", icon: Trophy },
  HOME_RUN: { name: "A home run", icon: Rocket },
  STOLEN_BASE: { name: "A stolen base", icon: Footprints },
  TEN_STRIKEOUTS: { name: "Ten strikeouts thrown", icon: Flame },
  TRADE_OR_CRAFT: { name: "A trade or a craft", icon: ArrowLeftRight },
};

export const HANDS: Record<WeeklyHand, string> = {
  PAIR: "One feat twice",
  TWO_PAIR: "Two feats twice each",
  THREE_OF_A_KIND: "One feat three times",
  STRAIGHT: "All five, on five days running",
  FULL_HOUSE: "Three of one and two of another",
  FOUR_OF_A_KIND: "One feat four times",
  FLUSH: "One feat five times",
  STRAIGHT_FLUSH: "One feat on five days running",
  ROYAL_FLUSH: "All five in order, on five days running",
};
