<script setup lang="ts">
// Shows the first few players in each of the main measures.
import { computed } from "vue";
import type { ShortLeaderListFragment } from "#graphql";
import { describeTeams, identify } from "@/competitions/leaders";
import { MEASURES } from "@/competitions/measures";
import EmptyState from "@/ui/EmptyState.vue";
import { playerPath } from "../links";
import SiteSection from "../SiteSection.vue";

const { lists } = defineProps<{ lists: ShortLeaderListFragment[]; slug: string }>();
const filledLists = computed(() => lists.filter(({ leaders }) => leaders.length));
</script>

<template>
  <SiteSection title="Leaders">
    <template #aside
      ><RouterLink :to="{ path: '/stats', query: { league: slug } }" class="link text-sm"
        >All stats</RouterLink
      ></template
    >
    <div v-if="filledLists.length" class="grid grid-cols-2 gap-2 md:grid-cols-4">
      <div v-for="{ measure, leaders } in filledLists" :key="measure" class="panel overflow-hidden p-0">
        <h3 class="bg-subtle px-2.5 py-2 text-xs font-semibold text-muted">{{ MEASURES[measure].label }}</h3>
        <ol :aria-label="MEASURES[measure].label">
          <li v-for="leader in leaders" :key="identify(leader).id" class="border-t border-line">
            <RouterLink
              :to="playerPath(identify(leader).id, slug)"
              class="flex min-h-11 flex-col justify-center px-2.5 -outline-offset-2 hover:bg-subtle/60"
            >
              <b class="truncate text-sm leading-tight font-semibold">{{ identify(leader).name }}</b>
              <span class="flex items-baseline justify-between gap-2">
                <span class="truncate text-xs text-muted">{{ describeTeams(leader) }}</span>
                <span
                  class="font-display text-lg leading-none tabular-nums"
                  :class="{ 'text-brand-ink': leader.rank === 1 }"
                  >{{ MEASURES[measure].format(leader.value) }}</span
                >
              </span>
            </RouterLink>
          </li>
        </ol>
      </div>
    </div>
    <EmptyState v-else text="Leaders appear here once games have been played." />
  </SiteSection>
</template>
