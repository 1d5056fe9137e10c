<script setup lang="ts">
// Lists the values of one section of a player's scouting.
import type { ScoutingGroup } from "./scouting";

defineProps<{ groups: ScoutingGroup[] }>();
</script>

<template>
  <div v-for="({ title, rows }, groupIndex) in groups" :key="groupIndex" class="text-sm wrap-anywhere">
    <h4 v-if="title" class="text-xs font-semibold text-muted">{{ title }}</h4>
    <dl class="divide-y divide-line">
      <div v-for="({ label, text }, index) in rows" :key="index" class="flex flex-wrap justify-between gap-x-3 py-1">
        <dt :class="{ 'sr-only': !label }">{{ label || "Value" }}</dt>
        <dd class="font-semibold tabular-nums">{{ text }}</dd>
      </div>
    </dl>
  </div>
</template>
