<script setup lang="ts">
// Says whose coins are being spent, beside whatever spends them.
import { computed } from "vue";
import { useViewer } from "@/account/viewer";
import { countOf } from "@/format";

const { teamId } = defineProps<{ teamId: string }>();
const viewer = useViewer();
const team = computed(() => viewer.user?.teams.find(({ id }) => id === teamId));
</script>

<template>
  <p v-if="team" class="text-sm">
    <b>{{ team.name }}</b> pays, and has {{ countOf(team.coins ?? 0, "coin") }}.
  </p>
</template>
