<script setup lang="ts">
// Lets a commissioner edit, check and apply the file of a league's rules.
import { computed, ref, watch } from "vue";
import { ApplyRulesDocument, type LeagueFragment } from "#graphql";
import { useAction } from "@/api/action";
import { markStale, untilFresh } from "@/api/client";
import { RULES } from "@/api/query-groups";
import { keepDraft } from "@/drafts";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import RulesField from "./RulesField.vue";
import VersionList from "./VersionList.vue";

const { league, inForce } = defineProps<{
  league: LeagueFragment;
  inForce: { version: number; source?: string | null };
}>();
const action = useAction();
const discarding = useAction();
const verdict = ref("");
/** Edits keep the version that they began from, so that they cannot undo a later one unseen. */
const edits = ref<{ source: string; baseVersion: number }>();
keepDraft(`rules ${league.id}`, { edits });
const baseVersion = computed(() => edits.value?.baseVersion ?? inForce.version);
const isStale = computed(
  () => baseVersion.value !== inForce.version || action.problems.some(({ code }) => code === "STALE_RULES"),
);
const source = computed({
  get: () => edits.value?.source ?? inForce.source ?? "",
  set(source) {
    edits.value = source === inForce.source ? undefined : { source, baseVersion: baseVersion.value };
  },
});

// Only an edit ends a verdict. The rules that were just applied may arrive after it.
watch(edits, () => (verdict.value = ""), { flush: "sync" });

async function loadLatest(): Promise<void> {
  markStale(RULES);
  await showRulesInForce();
}

async function showRulesInForce(): Promise<void> {
  await untilFresh();
  edits.value = undefined;
  verdict.value = "";
  action.clear();
}

async function send(dryRun: boolean): Promise<void> {
  const input = { leagueId: league.id, source: source.value, baseVersion: baseVersion.value, dryRun };
  verdict.value = "";
  const sent = await action.run(ApplyRulesDocument, { input });
  if (!sent) return;
  if (dryRun) {
    verdict.value = "No mistakes. Nothing has been applied yet.";
    return;
  }
  await showRulesInForce();
  verdict.value =
    sent.league?.version === input.baseVersion
      ? "Nothing has changed."
      : `Version ${sent.league?.version} is in force.`;
}
</script>

<template>
  <section aria-label="The file" class="flex flex-col gap-2">
    <h2 class="heading">The file</h2>
    <p class="note">
      The same rules, for those who prefer text. It also takes the rarer ones that the form leaves out.
    </p>
    <form class="flex min-w-0 flex-col gap-3" @submit.prevent="send(false)">
      <RulesField v-model="source" :problems="action.problems" />
      <div class="grid grid-cols-2 gap-2">
        <button type="button" class="button" :aria-disabled="action.isBusy" @click="send(true)">Check</button>
        <button class="button primary" :aria-disabled="action.isBusy">Apply</button>
      </div>
      <p role="status" class="font-semibold text-good empty:sr-only">{{ verdict }}</p>
      <p v-if="edits" class="text-sm font-semibold">
        Your edits have not been applied.
        <template v-if="isStale">Someone has changed the rules since you began them.</template>
      </p>
      <p class="note">You are editing version {{ baseVersion }}.</p>
    </form>
    <div class="flex min-w-0 flex-col gap-4">
      <ConfirmButton
        v-if="edits || isStale"
        :label="isStale ? 'Load the latest version' : 'Discard my edits'"
        question="Your edits will be lost, and the editor will show the rules that are in force."
        :action="discarding"
        :run="loadLatest"
      />
      <VersionList :key="inForce.version" :league :current="inForce.version" @rolled-back="showRulesInForce" />
    </div>
  </section>
</template>
