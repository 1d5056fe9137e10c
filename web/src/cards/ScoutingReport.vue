<script setup lang="ts">
// Shows a player's scouting data, ratings and probabilities, as his league's own service sent them.
import { computed } from "vue";
import type { ScoutingEntryFragment } from "#graphql";
import { countOf } from "@/format";
import FoldedPart from "@/ui/FoldedPart.vue";
import { scoutingSections } from "./scouting";
import ScoutingGroups from "./ScoutingGroups.vue";

/** A section may have 200 entries, which would bury the rest of the page. */
const MOST_UNFOLDED = 12;

const { entries } = defineProps<{ entries: ScoutingEntryFragment[] }>();
const sections = computed(() => scoutingSections(entries));
</script>

<template>
  <div class="grid grid-cols-[repeat(auto-fit,minmax(13rem,1fr))] items-start gap-x-8 gap-y-3">
    <template v-for="{ title, entryCount, groups } in sections" :key="title">
      <FoldedPart v-if="entryCount > MOST_UNFOLDED" :title :detail="countOf(entryCount, 'value')" class="-mx-3 -mt-2.5">
        <ScoutingGroups :groups />
      </FoldedPart>
      <div v-else class="flex max-w-md flex-col gap-2">
        <h3 class="font-semibold">{{ title }}</h3>
        <ScoutingGroups :groups />
      </div>
    </template>
  </div>
  <p class="note mt-2">This comes from the league's own service, and never changes play.</p>
</template>
