<script setup lang="ts">
// Shows a player on one row, as a button that opens his card.
import type { TemplateFragment } from "#graphql";
import CardLine from "@/cards/CardLine.vue";

defineProps<{ card: TemplateFragment }>();
</script>

<template>
  <button type="button" aria-haspopup="dialog" class="flex min-h-11 min-w-0 flex-1 items-center gap-2 rounded-lg">
    <CardLine :card /><slot />
  </button>
</template>
