<script setup lang="ts">
// Shows anyone a manager's teams, achievements and what their decisions have cost.
import { Trophy } from "@lucide/vue";
import { computed, watchEffect } from "vue";
import { ManagerPageDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { formatDay, formatNumber } from "@/format";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { points } from "@/game/review/words";
import { teamPath } from "@/site/links";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import CostChart from "./CostChart.vue";
import ManagerInitial from "./ManagerInitial.vue";

const { id } = defineProps<{ id: string }>();
const load = useLoad(ManagerPageDocument, () => ({ id }));
const manager = computed(() => (load.data?.node?.__typename === "User" ? load.data.node : undefined));
const figures = computed(() => {
  const { games = 0, decisions = 0, costPerGame } = manager.value?.decisionTotals ?? {};
  return {
    "Points lost a game": points(costPerGame ?? 0),
    "Games reviewed": formatNumber(games),
    "Decisions made": formatNumber(decisions),
  };
});

const nameOfAchievement = (key: string): string => load.data?.achievements.find((one) => one.key === key)?.name ?? key;

watchEffect(() => {
  if (manager.value) document.title = `${manager.value.displayName} · Manager`;
});
</script>

<template>
  <h1 v-if="!manager" class="title">Manager</h1>
  <LoadState :of="load" :empty="!manager && 'There is no such manager.'">
    <template v-if="manager">
      <div class="flex items-center gap-4">
        <ManagerInitial :name="manager.displayName" class="size-16 text-4xl" />
        <div class="min-w-0">
          <h1 class="title normal-case md:text-4xl">{{ manager.displayName }}</h1>
          <p class="note mt-1">@{{ manager.username }} · Level {{ manager.level }}</p>
        </div>
      </div>
      <section aria-label="Decisions" class="panel flex flex-col gap-3">
        <h2 class="heading">What their decisions cost</h2>
        <template v-if="manager.decisionCosts.nodes.length">
          <dl class="grid grid-cols-3 gap-2">
            <div
              v-for="(figure, label) in figures"
              :key="label"
              class="flex flex-col-reverse justify-end rounded-lg bg-subtle p-3"
            >
              <dt class="text-xs text-muted">{{ label }}</dt>
              <dd class="font-display text-4xl tabular-nums">{{ figure }}</dd>
            </div>
          </dl>
          <p class="note max-w-3xl">
            These are the percentage points of win probability that they gave up, against their best option each time.
            Lower is better, and neither the dice nor the bench coach's decisions count.
          </p>
          <CostChart :games="manager.decisionCosts.nodes" :mean="manager.decisionTotals.costPerGame ?? 0" />
        </template>
        <p v-else class="note">They have not yet made a decision in person in a finished game that you can see.</p>
      </section>
      <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <section aria-label="Teams" class="flex flex-col gap-2">
          <h2 class="heading">Teams</h2>
          <ul v-if="manager.teams.length" class="rows">
            <li v-for="team in manager.teams" :key="team.id">
              <RouterLink :to="teamPath(team.id)" class="row">
                <TeamBadge :team />
                <span class="min-w-0 flex-1 *:block *:truncate">
                  <b class="text-brand-ink">{{ team.name }}</b>
                  <span class="note">{{ team.league.name }} · rated {{ team.rating }}</span>
                </span>
              </RouterLink>
            </li>
          </ul>
          <EmptyState v-else text="They manage no team." />
        </section>
        <section aria-label="Achievements" class="flex flex-col gap-2">
          <h2 class="heading">Achievements</h2>
          <ul v-if="manager.achievements.length" class="grid grid-cols-2 gap-2">
            <li
              v-for="{ key, earnedAt } in manager.achievements"
              :key
              class="panel flex items-center gap-2 p-2 text-sm leading-tight"
            >
              <Trophy class="size-10 shrink-0 rounded-full bg-accent p-2.5" />
              <p>
                <b class="block">{{ nameOfAchievement(key) }}</b>
                <span class="text-xs text-muted">{{ formatDay(earnedAt) }}</span>
              </p>
            </li>
          </ul>
          <EmptyState v-else text="They have earned none yet." />
        </section>
      </div>
    </template>
  </LoadState>
</template>
