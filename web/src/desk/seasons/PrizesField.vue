<script setup lang="ts">
// Asks for the prizes of a season or tournament.
import TextField from "@/ui/TextField.vue";

const prizes = defineModel<string>({ required: true });
</script>

<template>
  <!-- A comma is refused, since 1,000 could be one prize or two. -->
  <TextField
    v-model="prizes"
    label="Prizes (optional)"
    name="prizes"
    pattern="[0-9 ]*"
    title="Whole numbers, with spaces between"
    hint="Coins for first place, second place and so on, with spaces between: 1000 500 250."
  />
</template>
