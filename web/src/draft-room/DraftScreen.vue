<script setup lang="ts">
// Loads a draft for its room.
import { computed, watchEffect } from "vue";
import { DraftRoomDocument } from "#graphql";
import { poll, useLoad } from "@/api/queries";
import { noteCommitment } from "@/game/dice/commitments";
import { useMarkReadWhileShown } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import DraftRoom from "./DraftRoom.vue";

const { id } = defineProps<{ id: string }>();
const load = useLoad(DraftRoomDocument, () => ({ id }));
const draft = computed(() => load.data?.draft);

usePageSubject(() => ({ leagueId: draft.value?.league.id }));
useMarkReadWhileShown(id);
watchEffect(() => {
  const draw = draft.value?.draw;
  if (draw && !draw.seed) noteCommitment(id, draw.commitment);
});
// No event says that the order has been set, or that someone has taken a team over.
poll(load, 10, () => draft.value?.status === "PENDING");
</script>

<template>
  <h1 v-if="!draft" class="title">Draft</h1>
  <LoadState :of="load" :empty="!draft && 'There is no such draft.'">
    <DraftRoom v-if="draft" :draft />
  </LoadState>
</template>
