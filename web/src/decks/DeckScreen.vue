<script setup lang="ts">
import { DeckDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import DeckBuilder from "./DeckBuilder.vue";

const { id = undefined } = defineProps<{ id?: string }>();
const load = useLoad(DeckDocument, () => (id ? { id } : undefined));
</script>

<template>
  <h1 class="title">{{ id ? "Deck builder" : "New deck" }}</h1>
  <DeckBuilder v-if="!id" />
  <LoadState v-else :of="load" :empty="!load.data?.deck && 'There is no such deck.'">
    <DeckBuilder :saved="load.data?.deck ?? undefined" />
  </LoadState>
</template>
