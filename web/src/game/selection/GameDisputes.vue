<script setup lang="ts">
// Lists a game's disputes, if it has any.
import { GameDisputesDocument } from "#graphql";
import { usePages } from "@/api/queries";
import DisputeList from "@/disputes/DisputeList.vue";
import { useGameView } from "../view";

const view = useGameView();
const disputes = usePages(
  GameDisputesDocument,
  () => ({ id: view.game.id }),
  (data) => data.game?.disputes,
);
</script>

<template>
  <template v-if="disputes.total || disputes.error">
    <h2 class="heading px-1 text-base text-muted">Disputes</h2>
    <DisputeList :of="disputes" empty="Nothing has been disputed." />
  </template>
</template>
