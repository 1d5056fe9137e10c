<script setup lang="ts">
// Shows the XP, coins and rating that a game has earned.
import type { RewardsSubscription } from "#graphql";
import { countOf, signed } from "@/format";

defineProps<{ reward: RewardsSubscription["gameRewards"]["rewards"][number] }>();
</script>

<template>
  <span v-if="reward.xp" class="tag bg-accent">+{{ reward.xp }} XP</span>
  <span v-if="reward.coins" class="tag bg-accent">+{{ countOf(reward.coins, "coin") }}</span>
  <span v-if="reward.ratingChange" class="tag">{{ signed(reward.ratingChange) }} rating</span>
  <p v-if="reward.note" class="note w-full">{{ reward.note }}</p>
</template>
