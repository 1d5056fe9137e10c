<script setup lang="ts">
import { GameDisputesDocument } from "#graphql";
import { usePages } from "@/api/queries";
import DisputeList from "@/disputes/DisputeList.vue";
import { useTable } from "../table";

const table = useTable();
const disputes = usePages(
  GameDisputesDocument,
  () => ({ id: table.game.id }),
  (data) => data.game?.disputes,
);
</script>

<template>
  <template v-if="disputes.total || disputes.error">
    <h2 class="heading px-1 text-base text-muted">Disputes</h2>
    <DisputeList :of="disputes" empty="Nothing has been disputed." />
  </template>
</template>
