<script setup lang="ts">
import type { RewardsSubscription } from "#graphql";
import { count, signed } from "@/format";

defineProps<{ reward: RewardsSubscription["gameRewards"]["rewards"][number] }>();
</script>

<template>
  <span v-if="reward.xp" class="tag bg-accent">+{{ reward.xp }} XP</span>
  <span v-if="reward.coins" class="tag bg-accent">+{{ count(reward.coins, "coin") }}</span>
  <span v-if="reward.ratingChange" class="tag">{{ signed(reward.ratingChange) }} rating</span>
  <p v-if="reward.note" class="note w-full">{{ reward.note }}</p>
</template>
