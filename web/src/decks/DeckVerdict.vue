<script setup lang="ts">
// Says what a deck still needs, what is wrong with it, and why it was not saved.
import { computed } from "vue";
import type { Problem } from "@/api/action";
import { countOf, enumLabel } from "@/format";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import type { DeckDraft } from "./draft";
import { NOBODY } from "./lineup";

/** These faults only mean that the deck is not finished. */
const SHORTAGES: Problem["code"][] = [
  "INSUFFICIENT_HITTERS",
  "INSUFFICIENT_PITCHERS",
  "INSUFFICIENT_STARTERS",
  "INVALID_LINEUP_SIZE",
  "INVALID_STARTING_PITCHER",
];
/** The running check reports every fault in these fields. */
const CHECKED_FIELDS = ["cardIds", "lineup", "startingPitcherId"];
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

const { draft, refusals } = defineProps<{ draft: DeckDraft; refusals: Problem[] }>();

const mistakes = computed(() => draft.faults.filter(({ code }) => !SHORTAGES.includes(code)));
const needs = computed(() => {
  const shortOfHitters = draft.faults.find(({ code }) => code === "INSUFFICIENT_HITTERS");
  const shortOfPitchers = draft.faults.find(({ code }) => code === "INSUFFICIENT_PITCHERS");
  const shortOfStarters = draft.faults.find(({ code }) => code === "INSUFFICIENT_STARTERS");
  const gaps = draft.starters.lineup
    .filter(({ cardId, position }) => cardId === NOBODY && position !== "PITCHER")
    .map(({ position }) => enumLabel(position).toLowerCase());
  const sentences = [shortOfHitters?.message, shortOfPitchers?.message, shortOfStarters?.message];
  if (gaps.length) sentences.push(`The lineup has nobody at ${EITHER.format(gaps)}.`);
  if (!draft.starters.startingPitcherId && !shortOfPitchers) sentences.push("The lineup has no starting pitcher.");
  return sentences.filter(Boolean);
});
const whyNotSaved = computed(() => {
  const others = refusals.filter(({ field }) => !field?.some((part) => CHECKED_FIELDS.includes(part)));
  const isIllegal = others.length < refusals.length && draft.faults.length > 0;
  return isIllegal ? [{ message: "The deck is not saved, because it is not legal yet." }, ...others] : others;
});
</script>

<template>
  <div aria-live="polite" class="flex flex-col gap-2">
    <!-- The margins clear the meter above it, and bring the reasons below it into view. -->
    <ProblemList :problems="whyNotSaved" class="scroll-mt-20 scroll-mb-40" />
    <p v-if="!draft.cards.length" class="note">
      A deck needs {{ countOf(draft.starters.lineup.length, "hitter") }} who cover every position, and
      {{ countOf(draft.deckRules.minPitchers, "pitcher") }}. Add cards from your collection, or press “Build for me”.
    </p>
    <LoadState v-else :of="draft.check">
      <ul
        v-if="mistakes.length"
        aria-label="Faults"
        class="list-disc rounded-lg border border-bad bg-bad-wash py-2 pr-3 pl-7 text-sm text-bad"
      >
        <li v-for="({ message }, index) in mistakes" :key="index">{{ message }}</li>
      </ul>
      <ul v-if="needs.length" aria-label="Still needed" class="panel list-disc py-2 pr-3 pl-7 text-sm">
        <li v-for="need in needs" :key="need">{{ need }}</li>
      </ul>
      <p v-else-if="!draft.faults.length" class="text-sm font-semibold text-good">This deck is legal.</p>
      <p v-for="{ message } in draft.check.data?.deckValidation.warnings" :key="message" class="note">{{ message }}</p>
    </LoadState>
    <p v-if="draft.deckRules.benchPercent < 100" class="note">
      A hitter outside the lineup costs {{ draft.deckRules.benchPercent }}% of his points.
    </p>
  </div>
</template>
