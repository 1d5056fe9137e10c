<script setup lang="ts">
// Shows a team's logo, or its abbreviation on its colour. The team's name is always beside it.
import { computed, ref } from "vue";
import type { TeamBadgeFragment } from "#graphql";
import { palette } from "@/league/theme";

const { team } = defineProps<{ team: TeamBadgeFragment }>();
const brokenUrl = ref<string | null>();

const backgroundColor = computed(() => {
  if (team.primaryColor) return palette({ primaryColor: team.primaryColor, accentColor: "#ffffff" }).brand;
  const hue = [...team.name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 7);
  return `oklch(0.42 0.09 ${hue})`;
});
</script>

<template>
  <img
    v-if="team.logoUrl && team.logoUrl !== brokenUrl"
    :src="team.logoUrl"
    alt=""
    class="size-9 shrink-0 object-contain"
    @error="brokenUrl = team.logoUrl"
  />
  <span
    v-else
    aria-hidden="true"
    class="grid size-9 shrink-0 place-items-center overflow-hidden rounded-lg font-display text-base font-semibold whitespace-nowrap text-white ring-1 ring-white/40"
    :style="{ backgroundColor }"
    >{{ team.abbreviation }}</span
  >
</template>
