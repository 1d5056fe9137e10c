<script setup lang="ts">
// Changes a team's name, abbreviation, colours and logo, and for a commissioner its division.
import { computed, reactive } from "vue";
import { type LeagueFragment, type TeamQuery, UpdateTeamDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import TextField from "@/ui/TextField.vue";
import TeamCrest from "./TeamCrest.vue";
import TeamNameField from "./TeamNameField.vue";

const { team, league } = defineProps<{ team: NonNullable<TeamQuery["team"]>; league: LeagueFragment }>();
const emit = defineEmits<{ close: [] }>();
const viewer = useViewer();
const toasts = useToasts();
const action = useAction();
const saved = {
  name: team.name,
  abbreviation: team.abbreviation,
  primaryColor: team.primaryColor ?? league.theme.primaryColor,
  accentColor: team.accentColor ?? league.theme.accentColor,
  logoUrl: team.logoUrl ?? "",
  division: team.division?.name ?? "",
};
const form = reactive({ ...saved });
/** The page may load pictures from only some hosts, so a new logo is not shown until the server has taken it. */
const preview = computed(() => ({
  ...team,
  ...form,
  abbreviation: form.abbreviation.toUpperCase(),
  logoUrl: form.logoUrl === saved.logoUrl ? team.logoUrl : null,
}));

async function save(): Promise<void> {
  const fields = Object.keys(saved) as (keyof typeof saved)[];
  const changes = fields.filter((field) => form[field] !== saved[field]).map((field) => [field, form[field].trim()]);
  if (changes.length) {
    if (!(await action.run(UpdateTeamDocument, { input: { teamId: team.id, ...Object.fromEntries(changes) } }))) return;
    toasts.show("The team is saved.");
  }
  emit("close");
}
</script>

<template>
  <ModalSheet title="Edit the team" @close="emit('close')">
    <ActionForm :action button="Save the team" @submit="save">
      <TeamNameField v-model="form.name" label="Name" name="name" :league="league.slug" :own-id="team.id" required />
      <div class="flex items-center gap-4">
        <TextField
          v-model="form.abbreviation"
          label="Abbreviation"
          name="abbreviation"
          hint="Up to 4 letters and digits."
          maxlength="4"
          autocapitalize="characters"
          autocomplete="off"
        />
        <TeamCrest :team="preview" class="mx-auto" />
      </div>
      <div class="grid grid-cols-2 gap-3">
        <TextField v-model="form.primaryColor" label="Main colour" name="primaryColor" type="color" class="p-1" />
        <TextField v-model="form.accentColor" label="Second colour" name="accentColor" type="color" class="p-1" />
      </div>
      <p class="note -mt-2">The badge darkens a light colour, so that its letters can be read.</p>
      <TextField
        v-model="form.logoUrl"
        label="Logo (optional)"
        name="logoUrl"
        type="url"
        hint="The web address of a picture, on a site that this server allows."
        autocomplete="off"
      />
      <TextField
        v-if="viewer.isCommissionerOf(league.id)"
        v-model="form.division"
        label="Division (optional)"
        name="division"
        hint="A season that has begun keeps its divisions."
        maxlength="60"
        autocomplete="off"
      />
    </ActionForm>
  </ModalSheet>
</template>
