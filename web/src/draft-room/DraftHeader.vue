<script setup lang="ts">
// Names a draft and its terms, leads to the league's other drafts, and lets a commissioner pause it.
import { Pause } from "@lucide/vue";
import { computed } from "vue";
import { useRouter } from "vue-router";
import { DraftPauseDocument, DraftYearsDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { countOf, enumLabel } from "@/format";
import ProblemList from "@/ui/ProblemList.vue";
import { useRoom } from "./room";

const room = useRoom();
const router = useRouter();
const action = useAction();
const { id: draftId, league } = room.draft;
const load = useLoad(DraftYearsDocument, () => ({ league: league.slug }));
const drafts = computed(() => load.data?.league?.drafts.nodes ?? []);

const terms = computed(() => {
  const { format, order, rounds } = room.draft;
  const length = room.isAuction ? `up to ${countOf(rounds, "player")} each` : countOf(rounds, "round");
  return [enumLabel(format), countOf(order.length, "team"), length].join(" · ");
});

function goToDraft(event: Event): void {
  router.push(`/drafts/${(event.target as HTMLSelectElement).value}`);
}
</script>

<template>
  <div class="flex flex-wrap items-center gap-2">
    <div class="grow">
      <h1 class="title">Year {{ room.draft.year }} draft</h1>
      <p class="note">{{ terms }}</p>
    </div>
    <select v-if="drafts.length > 1" :value="draftId" aria-label="Draft of" class="input w-auto" @change="goToDraft">
      <option v-for="{ id, year } in drafts" :key="id" :value="id">Year {{ year }}</option>
    </select>
    <button
      v-if="room.isCommissioner && room.draft.status === 'ACTIVE'"
      class="button px-3"
      :aria-disabled="action.isBusy"
      @click="action.run(DraftPauseDocument, { draftId })"
    >
      <Pause class="size-4" /><span class="max-sm:sr-only">Pause the draft</span>
    </button>
  </div>
  <ProblemList :problems="action.problems" />
</template>
