<script setup lang="ts">
// Shows a team's logo, or else its abbreviation in its colours. The team's name must be beside it.
import { computed } from "vue";
import type { TeamLookFragment } from "#graphql";
import { luminance } from "@/league/theme";

/** Black text has more contrast than white on a colour that is lighter than this. */
const EVEN_LUMINANCE = 0.179;

const { team } = defineProps<{ team: TeamLookFragment; isLarge?: boolean }>();
const colors = computed(() => ({
  backgroundColor: team.primaryColor ?? "var(--color-brand)",
  borderColor: team.accentColor ?? "var(--color-accent)",
  color: team.primaryColor && luminance(team.primaryColor) > EVEN_LUMINANCE ? "black" : "white",
}));
</script>

<template>
  <span
    aria-hidden="true"
    class="grid shrink-0 place-items-center overflow-hidden rounded-full font-display font-semibold whitespace-nowrap"
    :class="isLarge ? 'size-16 border-4 text-xl' : 'size-10 border-2 text-sm'"
    :style="colors"
  >
    <img v-if="team.logoUrl" :src="team.logoUrl" alt="" class="size-full min-h-0 object-contain" />
    <template v-else>{{ team.abbreviation }}</template>
  </span>
</template>
