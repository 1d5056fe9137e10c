<script setup lang="ts">
// Edits and saves who is active, the rotation and the lineups.
import { ref } from "vue";
import { useRouter } from "vue-router";
import { type RosterFragment, RosterSetDocument, type RosterSetInput } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import PointsMeter from "@/decks/PointsMeter.vue";
import { discardDraft, keepDraft } from "@/drafts";
import { useToasts } from "@/shell/toasts";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import ViewTabs from "@/ui/ViewTabs.vue";
import ActivePlayersEditor from "./ActivePlayersEditor.vue";
import LineupsEditor from "./LineupsEditor.vue";
import { useRosterPlan } from "./plan";
import RotationEditor from "./RotationEditor.vue";

const VIEWS = ["Lineups", "Rotation", "Active and reserve"].map((label) => ({ value: label, label }));

const { team } = defineProps<{ team: RosterFragment }>();
const router = useRouter();
const toasts = useToasts();
const saving = useAction();
const delegating = useAction();
const editing = useRosterPlan(() => team);
const view = ref("Lineups");
/** The server refuses a save if the roster has changed since this version. */
const version = ref(team.roster?.deck?.version);
const draftName = `roster ${team.id} ${version.value}`;
keepDraft(draftName, { plan: editing.plan });

async function send(action: typeof saving, input: RosterSetInput): Promise<void> {
  const isSaved = await action.run(RosterSetDocument, { input });
  await untilFresh();
  // A GM who has been told of a newer roster may save over it.
  if (action.problems.some(({ code }) => code === "STALE_DECK")) version.value = team.roster?.deck?.version;
  if (!isSaved) return;
  discardDraft(draftName);
  toasts.show("The roster is saved.");
  await router.push(`/rosters/${team.id}`);
}

function startAgain(): void {
  editing.reset();
  version.value = team.roster?.deck?.version;
  saving.clear();
}
</script>

<template>
  <div class="panel sticky top-15 z-10 flex items-center gap-4 py-2 shadow-sm">
    <PointsMeter
      :rules="editing.deckRules"
      :points="editing.points"
      :cards="editing.activeCards.length"
      class="flex-1"
    />
    <button class="button primary" :aria-disabled="saving.isBusy" @click="send(saving, { ...editing.input, version })">
      Save
    </button>
  </div>
  <p v-if="team.isAutopilot" role="note" class="panel py-2 text-sm">
    Autopilot is on, so the computer sets the roster again after the team's next move.
  </p>
  <ProblemList :problems="saving.problems" class="scroll-mt-20" />
  <ViewTabs v-model="view" label="Parts of the roster" :options="VIEWS" />
  <LineupsEditor v-if="view === 'Lineups'" :editing />
  <RotationEditor v-else-if="view === 'Rotation'" :editing />
  <ActivePlayersEditor v-else :editing :reserve-places="team.league.franchise?.reservePlaces ?? 0" />
  <!-- The faults float at the foot, so that rows do not move under a finger as they come and go. -->
  <ul
    v-if="editing.faults.length"
    aria-label="Faults"
    class="sticky bottom-16 shadow-md md:bottom-2 list-disc rounded-lg border border-edge bg-warn-wash py-2 pr-3 pl-7 text-sm"
  >
    <li v-for="({ message }, index) in editing.faults" :key="index">{{ message }}</li>
  </ul>
  <div class="flex flex-col gap-2 sm:flex-row">
    <ConfirmButton
      label="Let the computer set it"
      question="The computer chooses the active roster, the rotation and the lineup, in place of yours."
      :action="delegating"
      :run="() => send(delegating, { teamId: team.id })"
    />
    <button v-if="editing.isChanged" class="button" @click="startAgain">Discard my changes</button>
  </div>
</template>
