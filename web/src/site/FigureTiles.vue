<script setup lang="ts">
// Shows the few figures that sum up a team or a player.
export interface Figure {
  label: string;
  value: string;
}

defineProps<{ figures: Figure[] }>();
</script>

<template>
  <dl class="grid grid-cols-3 gap-x-2 gap-y-3 text-center sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
    <div v-for="{ label, value } in figures" :key="label" class="flex flex-col-reverse justify-end gap-0.5">
      <dt class="text-xs font-semibold wrap-anywhere text-muted">{{ label }}</dt>
      <dd class="font-display text-3xl leading-none whitespace-nowrap tabular-nums">{{ value }}</dd>
    </div>
  </dl>
</template>
