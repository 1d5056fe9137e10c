<script setup lang="ts">
// Loads a deck for the deck builder, or starts a new one.
import { DeckDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import DeckBuilder from "./DeckBuilder.vue";

const { id = undefined } = defineProps<{ id?: string }>();
const load = useLoad(DeckDocument, () => (id ? { id } : undefined));
usePageSubject(() => ({ teamId: load.data?.deck?.team.id }));
</script>

<template>
  <h1 class="title">{{ id ? "Deck builder" : "New deck" }}</h1>
  <DeckBuilder v-if="!id" />
  <LoadState v-else :of="load" :empty="!load.data?.deck && 'This deck has been deleted, or belongs to another team.'">
    <DeckBuilder :saved="load.data?.deck ?? undefined" />
  </LoadState>
</template>
