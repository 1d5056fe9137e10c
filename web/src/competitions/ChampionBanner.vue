<script setup lang="ts">
// Names the team that has won a season or tournament.
import { Trophy } from "@lucide/vue";
import { teamPath } from "@/site/links";

defineProps<{ team: { id: string; name: string } }>();
</script>

<template>
  <p role="status" aria-label="Champion" class="flex items-center gap-3 rounded-xl bg-accent p-4">
    <Trophy class="size-9 shrink-0" /><RouterLink :to="teamPath(team.id)" class="min-h-11 min-w-0 hover:underline"
      ><span class="block text-sm font-semibold">Champion</span> <b class="title">{{ team.name }}</b></RouterLink
    >
  </p>
</template>
