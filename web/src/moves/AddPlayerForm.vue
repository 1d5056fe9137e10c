<script setup lang="ts">
// Signs a free agent or claims him, with a player to drop in the same move.
import { computed, ref } from "vue";
import { FreeAgentSignDocument, type RosterFragment, type TemplateFragment } from "#graphql";
import { useAction } from "@/api/action";
import { enumLabel } from "@/format";
import { mainPosition } from "@/franchise/names";
import { playersOf } from "@/rosters/roster";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import SelectField from "@/ui/SelectField.vue";
import type { Claims } from "./claims";

const { player, team, claims } = defineProps<{
  player: TemplateFragment;
  team: RosterFragment;
  claims: Claims;
  needsClaim: boolean;
}>();
const emit = defineEmits<{ done: [] }>();
const toasts = useToasts();
const action = useAction();
const dropCardId = ref<string>();

const dropChoices = computed(() => [
  { value: undefined, label: "Nobody" },
  ...playersOf(team)
    .toReversed()
    .map(({ card: { id, template }, status }) => ({
      value: id,
      label: `${template.name} (${mainPosition(template)}, ${template.points} pts, ${enumLabel(status).toLowerCase()})`,
    })),
]);

async function sign(): Promise<void> {
  const input = { teamId: team.id, templateId: player.id, dropCardId: dropCardId.value };
  if (!(await action.run(FreeAgentSignDocument, { input }))) return;
  toasts.show(`You have signed ${player.name}.`, `/rosters/${team.id}`);
  emit("done");
}

async function claim(): Promise<void> {
  if (!(await claims.add(action, { templateId: player.id, dropCardId: dropCardId.value }))) return;
  toasts.show(`Your claim for ${player.name} is in.`);
  emit("done");
}
</script>

<template>
  <ActionForm
    :action
    :button="`${needsClaim ? 'Claim' : 'Sign'} ${player.name}`"
    @submit="needsClaim ? claim() : sign()"
  >
    <SelectField
      v-model="dropCardId"
      label="Player to drop"
      :hint="
        needsClaim ? 'He is dropped only if the claim wins.' : 'A full roster must drop someone. He goes on waivers.'
      "
      :options="dropChoices"
    />
  </ActionForm>
</template>
