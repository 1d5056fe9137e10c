<script setup lang="ts">
// Changes a league's rules in a form that explains each.
import { computed, ref } from "vue";
import { type LeagueFragment, SetLeagueSettingsDocument, type SettingGroupFragment } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { keepDraft } from "@/drafts";
import { countOf } from "@/format";
import { type SettingEdits, changedSettings } from "@/league/settings/edits";
import SettingGroups from "@/league/settings/SettingGroups.vue";
import { useToasts } from "@/shell/toasts";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import StickyBar from "@/ui/StickyBar.vue";

const { league, groups } = defineProps<{ league: LeagueFragment; groups: SettingGroupFragment[] }>();
const toasts = useToasts();
const action = useAction();
const discarding = useAction();
const edits = ref<SettingEdits>({});
keepDraft(`settings ${league.id}`, { edits });
const changes = computed(() => changedSettings(groups, edits.value));

/** Only what was changed is sent, so another commissioner's changes to the rest stand. */
async function save(): Promise<void> {
  const settings = changes.value;
  if (!settings.length) return;
  if (!(await action.run(SetLeagueSettingsDocument, { input: { leagueId: league.id, settings } }))) return;
  await untilFresh();
  const typedSince = Object.entries(edits.value).filter(
    ([key, value]) => !settings.some((sent) => sent.key === key && sent.value === value),
  );
  edits.value = Object.fromEntries(typedSince);
  toasts.show("The rules are saved.");
}

async function discard(): Promise<void> {
  edits.value = {};
  action.clear();
}
</script>

<template>
  <section aria-label="Rules" class="flex flex-col gap-2">
    <h2 class="heading">Rules</h2>
    <p class="note">Open a group to change its rules. Games that have begun keep theirs.</p>
    <form id="rules-form" @submit.prevent="save">
      <SettingGroups v-model="edits" v-model:problems="action.problems" :groups />
    </form>
    <StickyBar v-if="changes.length">
      <ProblemList :problems="action.problems" />
      <div class="flex gap-2">
        <ConfirmButton
          label="Discard"
          question="The form goes back to the rules that are in force."
          :action="discarding"
          :run="discard"
        />
        <button form="rules-form" class="button primary flex-1" :aria-disabled="action.isBusy">
          Save {{ countOf(changes.length, "change") }}
        </button>
      </div>
    </StickyBar>
  </section>
</template>
