<script setup lang="ts">
// Lists the players whom nobody owns, beside the viewer's claims.
import { computed, ref, shallowRef } from "vue";
import { FreeAgentsDocument, type TemplateFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { usePages, withNodes } from "@/api/queries";
import { useFranchiseYear, useLinkedLeague } from "@/franchise/league";
import PlayerButton from "@/franchise/PlayerButton.vue";
import PlayerSheet from "@/franchise/PlayerSheet.vue";
import { usePoolSearch } from "@/franchise/pool";
import PoolFilters from "@/franchise/PoolFilters.vue";
import { useRoster } from "@/rosters/roster";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import AddPlayerForm from "./AddPlayerForm.vue";
import { useClaims } from "./claims";
import ClaimsPanel from "./ClaimsPanel.vue";

const WAIVER_CHOICES = [
  { value: undefined, label: "Any" },
  { value: true, label: "On waivers" },
  { value: false, label: "Not on waivers" },
];

const league = useLinkedLeague();
const teamId = useViewer().teamIn(league.id)?.id;
const year = useFranchiseYear(league.slug);
const roster = useRoster(teamId);
const claims = useClaims(teamId);
const search = usePoolSearch();
const isOnWaivers = rememberForBack("waivers", ref<boolean>());
const shown = shallowRef<TemplateFragment & { isOnWaivers: boolean }>();
const isDrafting = computed(() => year.franchise?.phase === "DRAFT");

const agents = usePages(
  FreeAgentsDocument,
  () => ({ league: league.slug, filter: search.filtering.filter, sort: search.sort, isOnWaivers: isOnWaivers.value }),
  (data) =>
    withNodes(data.league?.franchise?.freeAgents, (nodes) =>
      nodes.map((agent) => ({ ...agent.template, isOnWaivers: agent.isOnWaivers })),
    ),
);
/** A player may go on waivers while his card is open. */
const needsClaim = computed(() => {
  const latest = agents.items.find(({ id }) => id === shown.value?.id) ?? shown.value;
  return !!latest?.isOnWaivers || !!year.franchise?.freeAgentsNeedClaims;
});
</script>

<template>
  <SectionTabs section="market" />
  <div class="grid grid-cols-1 items-start gap-4 lg:grid-cols-[1fr_24rem] lg:gap-x-8">
    <div class="flex flex-col gap-2 lg:col-start-2">
      <LoadState :of="year.load">
        <div v-if="isDrafting" class="panel flex flex-col gap-3">
          <p>Until the draft is over, a roster changes only by picks and trades.</p>
          <RouterLink v-if="year.draft" :to="`/drafts/${year.draft.id}`" class="button primary"
            >Go to the draft</RouterLink
          >
        </div>
        <ClaimsPanel
          v-else-if="year.franchise"
          :league-id="league.id"
          :franchise="year.franchise"
          :claims="teamId ? claims : undefined"
        />
      </LoadState>
    </div>
    <section aria-label="Free agents" class="flex flex-col gap-2 lg:row-start-1">
      <PoolFilters :search><SelectField v-model="isOnWaivers" label="Waivers" :options="WAIVER_CHOICES" /></PoolFilters>
      <PagedList v-slot="{ item }" :of="agents" empty="No free agent matches the search and filters.">
        <div class="row py-1">
          <PlayerButton :card="item" @click="shown = item">
            <span v-if="claims.isFor(item)" class="tag bg-accent">Claimed</span>
            <span v-else-if="item.isOnWaivers" class="tag">On waivers</span>
            <span v-else class="note max-w-40 truncate max-sm:hidden">{{ item.club }}</span>
          </PlayerButton>
        </div>
      </PagedList>
    </section>
  </div>
  <PlayerSheet v-if="shown" :card="shown" @close="shown = undefined">
    <AddPlayerForm
      v-if="roster.team && !isDrafting"
      :player="shown"
      :team="roster.team"
      :claims
      :needs-claim
      @done="shown = undefined"
    />
  </PlayerSheet>
</template>
