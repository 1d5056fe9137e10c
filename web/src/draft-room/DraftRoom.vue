<script setup lang="ts">
// Lays out a draft: the clock, the players, the board and the viewer's own team.
import { useMediaQuery } from "@vueuse/core";
import { computed, ref } from "vue";
import type { DraftRoomFragment } from "#graphql";
import ProblemList from "@/ui/ProblemList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import ViewTabs from "@/ui/ViewTabs.vue";
import { rememberForBack } from "@/visit";
import AuctionLot from "./AuctionLot.vue";
import CommissionerControls from "./CommissionerControls.vue";
import DraftBoard from "./DraftBoard.vue";
import DraftClock from "./DraftClock.vue";
import DraftHeader from "./DraftHeader.vue";
import DraftOrder from "./DraftOrder.vue";
import DraftOver from "./DraftOver.vue";
import DraftPlayerSheet from "./DraftPlayerSheet.vue";
import DraftPool from "./DraftPool.vue";
import DraftStart from "./DraftStart.vue";
import LatestPicks from "./LatestPicks.vue";
import OwnTeam from "./OwnTeam.vue";
import { provideRoom } from "./room";
import SuggestedPick from "./SuggestedPick.vue";
import TeamNeeds from "./TeamNeeds.vue";

const { draft } = defineProps<{ draft: DraftRoomFragment }>();
const room = provideRoom(() => draft);
/** A wide screen has the viewer's team beside the other parts, and a narrow one gives it a tab. */
const isWide = useMediaQuery("(min-width: 64rem)");

const views = computed(() => {
  if (draft.status === "COMPLETED") return ["Board", "Order"];
  const ownTeam = room.own && !isWide.value ? ["My team"] : [];
  return draft.status === "PENDING"
    ? ["Players", ...ownTeam, "Order"]
    : ["Players", ...ownTeam, "Board", "Teams", "Order"];
});
const chosenView = rememberForBack("view", ref(room.own || draft.status === "PENDING" ? "Players" : "Board"));
const view = computed({
  get: () => (views.value.includes(chosenView.value) ? chosenView.value : views.value[0]),
  set: (chosen = "") => (chosenView.value = chosen),
});
/** The board needs the whole width. */
const hasSidebar = computed(() => isWide.value && draft.status !== "COMPLETED" && view.value !== "Board");
</script>

<template>
  <SectionTabs section="cards" under="/drafts" />
  <DraftHeader />
  <DraftStart v-if="draft.status === 'PENDING'" />
  <DraftOver v-else-if="draft.status === 'COMPLETED'" />
  <DraftClock v-else-if="draft.onTheClock" :turn="draft.onTheClock" />
  <div class="grid items-start gap-x-8" :class="hasSidebar ? 'grid-cols-[1fr_22rem]' : 'grid-cols-1'">
    <div class="flex flex-col gap-3">
      <AuctionLot
        v-if="draft.onTheClock?.nominee"
        :key="draft.onTheClock.number"
        :turn="draft.onTheClock"
        :player="draft.onTheClock.nominee"
      />
      <SuggestedPick v-else-if="room.own && draft.onTheClock" />
      <CommissionerControls v-if="room.isCommissioner && draft.status === 'PAUSED'" />
      <ViewTabs v-model="view" label="Parts of the draft" :options="views.map((label) => ({ value: label, label }))" />
      <ProblemList :problems="room.queue.action.problems" />
      <DraftPool v-if="draft.status !== 'COMPLETED'" v-show="view === 'Players'" />
      <OwnTeam v-if="view === 'My team' && room.own" :standing="room.own" />
      <DraftBoard v-else-if="view === 'Board'" />
      <TeamNeeds v-else-if="view === 'Teams'" />
      <DraftOrder v-else-if="view === 'Order'" />
      <LatestPicks v-if="view === 'Board' && draft.onTheClock" />
    </div>
    <div v-if="hasSidebar" class="flex flex-col gap-4">
      <LatestPicks />
      <OwnTeam v-if="room.own" :standing="room.own" />
    </div>
  </div>
  <DraftPlayerSheet v-if="room.shownPlayer" :player="room.shownPlayer" @close="room.shownPlayer = undefined" />
</template>
