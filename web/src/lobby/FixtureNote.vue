<script setup lang="ts">
// Shows a scheduled game's competition, deadline and resting pitchers.
import type { GameFragment } from "#graphql";
import { formatDayAndTime } from "@/format";

defineProps<{ fixture: NonNullable<GameFragment["fixture"]>; resting: GameFragment["restingCards"] }>();
</script>

<template>
  <div class="-mt-2 flex flex-col gap-1">
    <RouterLink :to="`/competitions/${fixture.competition.id}`" class="link wrap-anywhere">{{
      fixture.competition.name
    }}</RouterLink>
    <p v-if="fixture.deadline" class="text-sm" :class="{ 'text-bad': fixture.isOverdue }">
      <b>Due {{ formatDayAndTime(fixture.deadline) }}.</b> After that, the computer manages any team whose manager is
      not there.
    </p>
    <p v-if="resting.length" class="text-sm">
      <b>Resting, and not able to start:</b> {{ resting.map(({ template }) => template.name).join(", ") }}
    </p>
  </div>
</template>
