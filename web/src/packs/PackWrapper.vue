<script setup lang="ts">
// Draws a sealed pack, or the back of a card.
defineProps<{ label?: string; isPremium?: boolean }>();
</script>

<template>
  <span
    aria-hidden="true"
    class="@container block rounded-[8%/6%] p-1.5 shadow-md shadow-black/25"
    :class="isPremium ? 'bg-accent text-ink' : 'bg-brand text-white'"
  >
    <span
      class="flex h-full flex-col items-center justify-center gap-[6cqw] rounded-[6%/4%] border-2 border-current/50"
    >
      <svg
        viewBox="0 0 100 100"
        class="w-1/2"
        fill="none"
        stroke="currentColor"
        stroke-width="4"
        stroke-linejoin="round"
      >
        <path
          d="M50 3 91 26v48L50 97 9 74V26zM50 22 77 68H23zM50 3v19L9 26l14 42L9 74m41-52 41 4-14 42 14 6M23 68l27 29 27-29"
        />
      </svg>
      <span v-if="label" class="font-display text-[17cqw] leading-none tracking-wider uppercase">{{ label }}</span>
    </span>
  </span>
</template>
