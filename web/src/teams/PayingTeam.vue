<script setup lang="ts">
import { computed } from "vue";
import { useViewer } from "@/account/viewer";
import { count } from "@/format";

/** Goes beside whatever spends coins, to say whose they are. */
const { teamId } = defineProps<{ teamId: string }>();
const viewer = useViewer();
const team = computed(() => viewer.user?.teams.find(({ id }) => id === teamId));
</script>

<template>
  <p v-if="team" class="text-sm">
    <b>{{ team.name }}</b> pays, and has {{ count(team.coins ?? 0, "coin") }}.
  </p>
</template>
