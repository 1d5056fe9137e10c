<script setup lang="ts">
// Shows a card's picture, or a drawing in its club's hue if it has none.
import { computed, ref } from "vue";
import type { PrintedCard } from "./printed";

const { card } = defineProps<{ card: PrintedCard }>();
const brokenUrl = ref<string | null>();
/** A club has the same hue on all its cards. */
const hue = computed(() => [...card.club].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 7));
</script>

<template>
  <img
    v-if="card.imageUrl && card.imageUrl !== brokenUrl"
    :src="card.imageUrl"
    alt=""
    loading="lazy"
    class="object-cover object-top"
    @error="brokenUrl = card.imageUrl"
  />
  <svg v-else aria-hidden="true">
    <svg viewBox="0 0 160 100" preserveAspectRatio="xMidYMax slice">
      <rect width="160" height="100" :fill="`oklch(0.5 0.11 ${hue})`" />
      <circle
        cx="80"
        cy="100"
        r="70"
        fill="none"
        :stroke="`oklch(0.56 0.12 ${hue})`"
        stroke-width="140"
        stroke-dasharray="15.7"
      />
      <ellipse cx="80" cy="112" rx="120" ry="28" :fill="`oklch(0.36 0.08 ${hue})`" /></svg
    ><svg viewBox="0 0 160 100">
      <g
        fill="none"
        stroke="#fffaf0"
        stroke-linecap="round"
        stroke-linejoin="round"
        :transform="card.hand === 'LEFT' ? 'translate(160) scale(-1 1)' : undefined"
      >
        <template v-if="card.pitcher">
          <path d="M86 28h.01" stroke-width="15" />
          <path d="M88 25h10" stroke-width="3" />
          <path d="M82 43 74 60" stroke-width="15" />
          <path d="m79 40-16 1-5-15M85 42l14 7 7-7" stroke-width="6" />
          <path d="m76 62 20 7 3 21M73 62l-9 17-18 8" stroke-width="8.5" />
          <path d="M107 41h.01" stroke-width="11" />
          <path d="M56 18h.01" stroke-width="5.5" />
        </template>
        <template v-else>
          <path d="M84 27h.01" stroke-width="15" />
          <path d="M86 25h10" stroke-width="3" />
          <path d="m81 43-3 18" stroke-width="15" />
          <path d="m83 42-9 7-9-12" stroke-width="6" />
          <path d="m80 63 12 10 8 17M77 63l-5 14-11 13" stroke-width="8.5" />
          <path d="m67 41-7-14" stroke-width="2.5" />
          <path d="M59 25 50 8" stroke-width="5" />
        </template>
      </g>
    </svg>
  </svg>
</template>
