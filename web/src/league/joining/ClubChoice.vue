<script setup lang="ts">
// Offers the clubs of a franchise league that have no GM.
import { useId } from "vue";
import type { PlacedTeamFragment } from "#graphql";
import TeamBadge from "@/franchise/TeamBadge.vue";

defineProps<{ clubs: PlacedTeamFragment[] }>();
const teamId = defineModel<string | undefined>({ required: true });
const name = useId();
</script>

<template>
  <fieldset class="@container min-w-0">
    <legend class="mb-1 text-sm font-semibold">Club to take over</legend>
    <div class="grid grid-cols-1 gap-1.5 @md:grid-cols-2">
      <label
        v-for="club in clubs"
        :key="club.id"
        class="flex cursor-pointer items-center gap-3 rounded-lg border border-edge bg-surface px-3 py-1.5 has-checked:border-brand-ink has-checked:bg-brand-ink/5 has-checked:ring-1 has-checked:ring-brand-ink"
      >
        <TeamBadge :team="club" />
        <span class="min-w-0 flex-1 leading-tight wrap-anywhere *:block">
          <b>{{ club.name }}</b> <span v-if="club.division" class="note">{{ club.division.name }}</span>
        </span>
        <input v-model="teamId" type="radio" :name :value="club.id" required class="size-5 shrink-0 accent-brand-ink" />
      </label>
    </div>
  </fieldset>
</template>
