<script setup lang="ts">
// Shows the team's current gauntlet and its past runs.
import { computed, shallowRef, watch } from "vue";
import {
  type GauntletFragment,
  type GauntletStatus,
  GauntletsDocument,
  LatestGauntletDocument,
  RetireGauntletDocument,
} from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { markStale } from "@/api/client";
import { poll, useLoad, usePages } from "@/api/queries";
import { STALE_AFTER_GAUNTLET_RESULT } from "@/api/staleness";
import CardLine from "@/cards/CardLine.vue";
import { formatDay, formatNumber } from "@/format";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import GauntletDraft from "./GauntletDraft.vue";
import GauntletEntry from "./GauntletEntry.vue";
import GauntletRun from "./GauntletRun.vue";

const STATUSES: Record<GauntletStatus, string> = {
  DRAFTING: "Drafting",
  PLAYING: "Under way",
  WON: "Completed",
  LOST: "Knocked out",
  RETIRED: "Retired",
};

const team = useTeam();
const action = useAction();
const load = useLoad(LatestGauntletDocument, () => ({ teamId: team.id }));
const record = usePages(
  GauntletsDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.gauntlets,
);
const gauntlet = shallowRef<GauntletFragment | null>();
/** The terms are read with the run, so that a refusal over the fee brings the new one. */
const terms = computed(() => load.data?.team?.league.gauntletRules);
const isUnderWay = computed(() => gauntlet.value?.status === "DRAFTING" || gauntlet.value?.status === "PLAYING");

watch(
  () => load.data,
  (data) => (gauntlet.value = data?.team?.gauntlets.nodes[0]),
);

// A result is counted a moment after its game ends, and nothing announces that.
poll(load, 1, () => gauntlet.value?.game?.status === "COMPLETED");
watch(
  () => gauntlet.value && `won ${gauntlet.value.wins}, lost ${gauntlet.value.losses}`,
  () => markStale(STALE_AFTER_GAUNTLET_RESULT),
);

/** Shows a mutation's reply at once, so that the next pick need not wait for the query. */
function show(newer: GauntletFragment | null | undefined): void {
  if (newer) gauntlet.value = newer;
}

async function retire(): Promise<void> {
  if (!gauntlet.value) return;
  const result = await action.run(RetireGauntletDocument, { input: { gauntletId: gauntlet.value.id } });
  show(result?.gauntlet);
}
</script>

<template>
  <h1 class="title">Gauntlet</h1>
  <LoadState :of="load">
    <GauntletDraft v-if="gauntlet?.status === 'DRAFTING'" :gauntlet @changed="show" />
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <div class="flex flex-col gap-4">
        <GauntletRun v-if="gauntlet && gauntlet.status !== 'DRAFTING'" :gauntlet />
        <section v-if="gauntlet && isUnderWay" class="flex flex-col gap-2">
          <h2 class="heading">
            Your picks
            <span class="text-muted"
              >· {{ formatNumber(gauntlet.picks.reduce((sum, card) => sum + card.points, 0)) }} pts</span
            >
          </h2>
          <ol v-if="gauntlet.picks.length" aria-label="Picks" class="rows">
            <li v-for="card in gauntlet.picks" :key="card.id" class="row min-h-0 py-1"><CardLine :card /></li>
          </ol>
          <p v-else class="note">None yet.</p>
          <ConfirmButton
            label="Retire"
            question="This ends your run now. You keep the coins that you have won, but the entry fee is not given back."
            :action
            :run="retire"
            is-dangerous
          />
        </section>
        <GauntletEntry v-else-if="terms" :terms @changed="show" />
        <p v-else class="panel">This league has no gauntlets.</p>
      </div>
      <section aria-label="Record" class="flex flex-col gap-2">
        <h2 class="heading">Your runs</h2>
        <PagedList v-slot="{ item }" :of="record" empty="You have not entered a gauntlet yet.">
          <p class="row">
            <b class="font-display text-2xl tabular-nums">{{ item.wins }}–{{ item.losses }}</b>
            <span class="note flex-1">{{ formatDay(item.createdAt) }}</span>
            <span class="tag" :class="{ 'bg-accent': item.status === 'WON' }">{{ STATUSES[item.status] }}</span>
          </p>
        </PagedList>
      </section>
    </div>
  </LoadState>
</template>
