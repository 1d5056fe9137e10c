<script setup lang="ts">
// Shows a team's record against each team that it has met.
import type { TeamSummaryFragment } from "#graphql";
import { signed } from "@/format";
import { formatRecord } from "../figures";
import { teamPath } from "../links";
import SiteSection from "../SiteSection.vue";
import SmallBadge from "../SmallBadge.vue";

defineProps<{ meetings: TeamSummaryFragment["headToHead"] }>();
</script>

<template>
  <SiteSection title="Head to head">
    <ul class="panel grid grid-cols-[repeat(auto-fill,minmax(min(17rem,100%),1fr))] gap-x-3 p-1">
      <li v-for="{ opponent, record } in meetings" :key="opponent.id">
        <RouterLink :to="teamPath(opponent.id)" class="row min-h-11 gap-2 px-2 py-1 text-sm">
          <SmallBadge :team="opponent" />
          <span class="min-w-0 flex-1 truncate font-semibold">{{ opponent.name }}</span>
          <span
            class="font-display text-xl tabular-nums"
            :class="{ 'text-good': record.wins > record.losses, 'text-bad': record.wins < record.losses }"
            >{{ formatRecord(record) }}</span
          >
          <span class="w-14 text-right text-xs whitespace-nowrap text-muted tabular-nums"
            >{{ signed(record.runsFor - record.runsAgainst) }} runs</span
          >
        </RouterLink>
      </li>
    </ul>
  </SiteSection>
</template>
