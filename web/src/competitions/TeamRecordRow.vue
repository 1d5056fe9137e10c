<script setup lang="ts">
// Shows a team in a list of champions or records.
import type { FranchiseTeamFragment } from "#graphql";
import TeamBadge from "@/franchise/TeamBadge.vue";

defineProps<{ team: FranchiseTeamFragment; to: string; note?: string; figure?: string }>();
</script>

<template>
  <RouterLink :to class="row">
    <TeamBadge :team />
    <span class="min-w-0 flex-1 leading-tight *:block *:truncate">
      <b>{{ team.name }}</b>
      <span class="note">{{ note }}</span>
    </span>
    <span class="font-display text-xl whitespace-nowrap tabular-nums">{{ figure }}</span>
  </RouterLink>
</template>
