<script setup lang="ts">
import { computed, ref, watch } from "vue";
import { ApplyRulesDocument, type LeagueFragment, RulesDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { useSite } from "@/league/store";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import RulesField from "./RulesField.vue";
import VersionList from "./VersionList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const [site, action, discarding, source, verdict] = [useSite(), useAction(), useAction(), ref(""), ref("")];
const load = useLoad(RulesDocument, () => ({ league: league.slug }));
/** The version that is being edited. It is loaded again only when the editor may be overwritten. */
const base = computed(() => load.data?.league);
const isStale = computed(() => action.problems.some(({ code }) => code === "STALE_RULES"));

watch(base, (loaded) => (source.value = loaded?.source ?? ""));
watch(source, () => (verdict.value = ""));

async function refresh(): Promise<void> {
  await Promise.all([load.reload(), site.load.reload()]);
  action.clear();
}

async function send(dryRun: boolean): Promise<void> {
  const baseVersion = base.value?.version;
  verdict.value = "";
  const sent = await action.run(ApplyRulesDocument, {
    input: { leagueId: league.id, source: source.value, baseVersion, dryRun },
  });
  if (!sent) return;
  if (dryRun) return void (verdict.value = "No mistakes. Nothing has been applied yet.");
  await refresh();
  verdict.value =
    sent.league?.version === baseVersion ? "Nothing has changed." : `Version ${sent.league?.version} is in force.`;
}
</script>

<template>
  <LoadState :of="load">
    <div v-if="base" class="grid grid-cols-1 items-start gap-4 md:grid-cols-[2fr_1fr] md:gap-8">
      <form class="flex min-w-0 flex-col gap-3" @submit.prevent="send(false)">
        <RulesField v-model="source" :problems="action.problems" />
        <div class="grid grid-cols-2 gap-2">
          <button type="button" class="button" :aria-disabled="action.isBusy" @click="send(true)">Check</button>
          <button class="button primary" :aria-disabled="action.isBusy">Apply</button>
        </div>
        <p role="status" class="font-semibold text-good empty:sr-only">{{ verdict }}</p>
        <p class="note">You are editing version {{ base.version }}. Games that have begun keep their rules.</p>
      </form>
      <div class="flex min-w-0 flex-col gap-4">
        <ConfirmButton
          v-if="isStale"
          label="Load the latest version"
          question="Your edits will be lost."
          :action="discarding"
          :run="refresh"
        />
        <VersionList :key="base.version" :league :current="base.version" @changed="refresh" />
      </div>
    </div>
  </LoadState>
</template>
