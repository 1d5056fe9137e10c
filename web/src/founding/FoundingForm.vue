<script setup lang="ts">
// Asks a founder a few questions, each of which has a default, and founds the league.
import { computed, provide } from "vue";
import { FoundLeagueDocument, type FoundedLeagueFragment } from "#graphql";
import { useAction } from "@/api/action";
import { discardDraft } from "@/drafts";
import { divisionCounts } from "@/league/divisions";
import { findSetting } from "@/league/settings/edits";
import SettingGroups from "@/league/settings/SettingGroups.vue";
import ChoiceCards from "@/ui/ChoiceCards.vue";
import { PROBLEMS } from "@/ui/fields";
import FoldedPart from "@/ui/FoldedPart.vue";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SelectField from "@/ui/SelectField.vue";
import StickyBar from "@/ui/StickyBar.vue";
import TextField from "@/ui/TextField.vue";
import { FOUNDING_DRAFT, useFounding } from "./answers";
import { KINDS, STARTS, TEAM_COUNTS } from "./questions";
import { summaryOf } from "./summary";

const { username } = defineProps<{ username: string }>();
const emit = defineEmits<{ founded: [FoundedLeagueFragment] }>();
const action = useAction();
const founding = useFounding(username);
const { answers } = founding;
const cardSets = computed(() => findSetting(founding.groups, "card_set")?.choices ?? []);
const clubOptions = computed(() => founding.clubs.map((name) => ({ value: name, label: name })));
const isSettingRefused = computed(() => action.problems.some(({ field }) => field?.includes("settings")));
provide(
  PROBLEMS,
  computed(() => action.problems),
);

async function found(): Promise<void> {
  const result = await action.run(FoundLeagueDocument, { input: action.withIdempotencyKey(founding.input) });
  if (!result?.league) return;
  discardDraft(FOUNDING_DRAFT);
  emit("founded", result.league);
}
</script>

<template>
  <LoadState :of="founding.settingsLoad">
    <form class="flex flex-col gap-3 **:scroll-mb-24" @submit.prevent="found">
      <p role="status">{{ summaryOf(founding) }}</p>
      <div class="panel flex flex-col gap-4">
        <div class="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <TextField
            v-model="answers.name"
            label="League name"
            name="name"
            :placeholder="founding.usualName"
            maxlength="60"
            autocomplete="off"
          />
          <TextField
            v-if="answers.start === 'NEW_TEAMS'"
            v-model="answers.teamName"
            label="Your team's name"
            name="teamName"
            :placeholder="username"
            maxlength="60"
            autocomplete="off"
          />
        </div>
        <ChoiceCards v-model="answers.kind" label="Kind of league" :options="KINDS" />
        <ChoiceCards v-model="answers.start" label="It starts with" :options="STARTS[answers.kind]" />
        <div class="grid grid-cols-2 gap-3 sm:grid-cols-4">
          <SelectField
            :model-value="founding.setting('card_set')"
            label="Card set"
            :options="cardSets"
            class="col-span-2"
            @update:model-value="answers.edits.card_set = $event"
          />
          <template v-if="founding.hasDraft">
            <SelectField v-model="answers.teams" label="Teams" :options="TEAM_COUNTS" />
            <SelectField v-model="answers.divisions" label="Divisions" :options="divisionCounts(answers.teams)" />
          </template>
          <div v-else-if="founding.hasRealClubs" class="col-span-2">
            <LoadState :of="founding.clubsLoad" :empty="!clubOptions.length && 'This set has no whole clubs.'">
              <SelectField v-model="founding.club" label="Your club" :options="clubOptions" />
            </LoadState>
          </div>
        </div>
      </div>
      <FoldedPart title="More rules" detail="You can change them later" :has-problem="isSettingRefused" class="-mx-3">
        <SettingGroups
          v-model="answers.edits"
          v-model:problems="action.problems"
          :groups="founding.groups"
          :omit="['name', 'card_set']"
        />
      </FoldedPart>
      <StickyBar>
        <ProblemList :problems="action.problems" />
        <button class="button primary" :aria-disabled="action.isBusy">
          {{ action.isBusy ? "Founding the league…" : "Found the league" }}
        </button>
      </StickyBar>
    </form>
  </LoadState>
</template>
