<script setup lang="ts">
// Offers the choice of theme, which needs no account.
import type { Choice } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import { type ColorScheme, colorScheme } from "./color-scheme";

const OPTIONS: Choice<ColorScheme>[] = [
  { value: "system", label: "System" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];
</script>

<template>
  <RadioRow v-model="colorScheme" label="Theme" :options="OPTIONS" />
</template>
