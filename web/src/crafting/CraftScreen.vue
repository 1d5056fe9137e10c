<script setup lang="ts">
// Lists the cards of which the team has enough spare copies to craft.
import { shallowRef } from "vue";
import { type CardFragment, CraftableDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages, withNodes } from "@/api/queries";
import PlayerCard from "@/cards/PlayerCard.vue";
import { useLeague } from "@/league/store";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import CraftSheet from "./CraftSheet.vue";

const team = useTeam();
const { copiesForOne, copiesForTwo } = useLeague().craftingRules;
const groups = usePages(
  CraftableDocument,
  () => ({ teamId: team.id }),
  // Each group of copies is shown as the first of them.
  (data) =>
    withNodes(data.team?.craftable, (nodes) =>
      nodes.flatMap((group) => {
        const [first] = group.cards;
        return first ? { ...first, ...group } : [];
      }),
    ),
);
const chosen = shallowRef<CardFragment[]>();
</script>

<template>
  <SectionTabs section="cards" />
  <p class="note">
    Turn {{ copiesForOne }} copies of a card into one that is a step rarer, or {{ copiesForTwo }} into one that is two
    steps rarer. <b>A rarer copy plays exactly the same:</b> it is for collecting and selling. Copies in a deck or on
    the market are never used.
  </p>
  <PagedList :of="groups" layout="card-grid" :empty="`You have no ${copiesForOne} spare copies of one card yet.`">
    <template #empty><RouterLink to="/packs" class="button">Open packs</RouterLink></template>
    <template #default="{ item }">
      <div class="relative">
        <PlayerCard :card="item.template" :rarity="item.rarity" />
        <span class="tag absolute top-10 right-2 bg-accent">{{ item.count }} copies</span>
      </div>
      <div class="mt-2 flex gap-2 *:flex-1">
        <button
          v-for="size in [copiesForOne, copiesForTwo].filter((size) => size <= item.count)"
          :key="size"
          class="button primary px-2"
          @click="chosen = item.cards.slice(0, size)"
        >
          Craft {{ size }}<span class="sr-only"> of {{ item.template.name }}</span>
        </button>
      </div>
    </template>
  </PagedList>
  <CraftSheet v-if="chosen" :cards="chosen" @close="chosen = undefined" />
</template>
