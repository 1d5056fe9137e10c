<script setup lang="ts">
// Loads a deck for the deck builder, or starts a new one.
import { watchEffect } from "vue";
import { useRouter } from "vue-router";
import { DeckDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import DeckBuilder from "./DeckBuilder.vue";

const { id = undefined } = defineProps<{ id?: string }>();
const router = useRouter();
const load = useLoad(DeckDocument, () => (id ? { id } : undefined));
usePageSubject(() => ({ teamId: load.data?.deck?.team.id }));

// A franchise team's one deck is its active roster, which has a screen of its own.
watchEffect(() => {
  const team = load.data?.deck?.team;
  if (team?.league.kind === "FRANCHISE") router.replace(`/rosters/${team.id}`);
});
</script>

<template>
  <h1 class="title">{{ id ? "Deck builder" : "New deck" }}</h1>
  <DeckBuilder v-if="!id" />
  <LoadState v-else :of="load" :empty="!load.data?.deck && 'This deck has been deleted, or belongs to another team.'">
    <DeckBuilder :saved="load.data?.deck ?? undefined" />
  </LoadState>
</template>
