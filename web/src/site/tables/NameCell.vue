<script setup lang="ts">
// Heads a row of stats with a name, and a note under it. Its slot has whatever stands before them.
import { RouterLink } from "vue-router";

defineProps<{ to: string | undefined; name: string; note?: string }>();
</script>

<template>
  <component
    :is="to ? RouterLink : 'div'"
    :to
    class="group flex min-h-11 min-w-11 items-center gap-2 -outline-offset-2"
  >
    <slot />
    <span class="max-w-30 leading-tight *:block *:truncate sm:max-w-52">
      <b class="font-semibold" :class="{ 'group-hover:underline': to }">{{ name }}</b>
      <span v-if="note" class="text-xs text-muted">{{ note }}</span>
    </span>
  </component>
</template>
