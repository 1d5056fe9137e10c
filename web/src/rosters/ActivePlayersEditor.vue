<script setup lang="ts">
// Moves players between the active roster and reserve.
import { computed } from "vue";
import type { CardFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";
import { hasId } from "@/lists";
import type { RosterPlan } from "./plan";

const { editing } = defineProps<{ editing: RosterPlan; reservePlaces: number }>();
const isActive = ({ id }: CardFragment): boolean => hasId(editing.activeCards, id);

/** A two-way player has a row for each of his cards. */
const rows = computed(() =>
  editing.fitPlayers.flatMap(({ card, otherCards }) => {
    const cards = [card, ...otherCards];
    return cards.map((own) => ({ card: own, cards }));
  }),
);
const groups = computed(() => ({
  Hitters: rows.value.filter(({ card }) => card.template.hitter),
  Pitchers: rows.value.filter(({ card }) => card.template.pitcher),
}));
const inReserve = computed(() => editing.fitPlayers.length - editing.activeCards.length);

/** Only one of a player's cards can be active. */
function toggle(card: CardFragment, cardsOfPlayer: CardFragment[]): void {
  const wasActive = isActive(card);
  for (const active of cardsOfPlayer.filter(isActive)) editing.reserve(active);
  if (!wasActive) editing.activate(card);
}
</script>

<template>
  <p role="status" class="text-sm" :class="{ 'font-semibold text-bad': inReserve > reservePlaces }">
    {{ inReserve }} of {{ reservePlaces }} places in reserve are taken. A player in reserve does not count towards the
    cap.
  </p>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section v-for="(members, title) in groups" :key="title" :aria-label="title" class="flex flex-col gap-2">
      <h2 class="heading">{{ title }}</h2>
      <ul class="rows">
        <li v-for="{ card, cards } in members" :key="card.id" class="row py-1 pr-1.5">
          <CardLine :card="card.template" />
          <button
            class="button w-22 shrink-0 px-1 text-sm"
            :class="{ primary: isActive(card) }"
            @click="toggle(card, cards)"
          >
            <span class="sr-only">{{ card.template.name }}: </span>{{ isActive(card) ? "Active" : "Reserve" }}
          </button>
        </li>
      </ul>
    </section>
  </div>
</template>
