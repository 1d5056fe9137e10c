<script setup lang="ts">
// Shows a league's last few signings, trades and injuries.
import type { TransactionKind } from "#graphql";
import TransactionRow from "./TransactionRow.vue";
import { useTransactions } from "./transactions";

const NEWSWORTHY: TransactionKind[] = ["DRAFTED", "SIGNED", "CLAIMED", "TRADED", "KEPT", "DROPPED", "INJURED"];

const { slug } = defineProps<{ slug: string }>();
const moves = useTransactions(() => ({ league: slug, kinds: NEWSWORTHY, first: 4 }));
</script>

<template>
  <section v-if="moves.items.length" class="flex flex-col gap-2">
    <h2 class="heading">Around the league</h2>
    <ul class="rows">
      <li v-for="move in moves.items" :key="move.id"><TransactionRow :move /></li>
    </ul>
    <RouterLink to="/transactions" class="link -my-1 self-start">All transactions</RouterLink>
  </section>
</template>
