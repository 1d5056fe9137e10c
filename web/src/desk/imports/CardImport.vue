<script setup lang="ts">
// Imports files of cards into a card set.
import { computed, reactive } from "vue";
import { ImportCardsDocument, type LeagueFragment } from "#graphql";
import type { Action } from "@/api/action";
import { discardDraft, keepDraft } from "@/drafts";
import CheckField from "@/ui/CheckField.vue";
import RadioRow from "@/ui/RadioRow.vue";
import TextField from "@/ui/TextField.vue";
import { type Upload, useImporter } from "./importer";
import ImportForm from "./ImportForm.vue";

const LONGEST_SLUG = 60;
const UNNAMED_SET = "New set";
const DESTINATIONS = [
  { value: false, label: "The league's own set" },
  { value: true, label: "A new set" },
];

const { league } = defineProps<{ league: LeagueFragment }>();
const set = reactive({ isNew: false, slug: "", name: "", useInLeague: false });
const draftName = `import cards ${league.id}`;
keepDraft(draftName, { set });

const newName = computed(() => set.name.trim() || UNNAMED_SET);
/** The slug starts with the league's, because no two sets on a server may share one. */
const suggestedSlug = computed(() => {
  const plain = `${league.slug} ${newName.value}`.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const hyphenated = plain.replace(/[^a-z\d]+/g, "-");
  return hyphenated.slice(0, LONGEST_SLUG).replace(/-$/, "");
});
const settings = computed(() => {
  const common = { leagueId: league.id, useInLeague: set.useInLeague };
  if (!set.isNew) return common;
  return { ...common, name: newName.value, slug: set.slug.trim() || suggestedSlug.value };
});
const importer = useImporter(`${draftName} choices`, () => settings.value, send);

const destination = computed(() => {
  if (!importer.report) return undefined;
  const { setName, isNewSet } = importer.report;
  if (isNewSet) return `These cards go into a new set, “${setName}”.`;
  return `These cards go into “${setName}”, a set that the league already has.`;
});
const isSlugRefused = computed(() => importer.planning.problems.some(({ field }) => field?.includes("slug")));
const isSetInUse = computed(() => importer.report?.setSlug === league.cardSet.slug);

async function send(action: Action, upload: Upload) {
  const result = await action.run(ImportCardsDocument, { input: { ...upload, ...settings.value } });
  const report = result?.report;
  if (!report) return undefined;
  if (!upload.dryRun) discardDraft(draftName);
  const counts = {
    "New cards": report.added,
    Changed: report.updated,
    Unchanged: report.unchanged,
    "Kept from earlier imports": report.kept,
  };
  return { ...report, counts };
}
</script>

<template>
  <ImportForm title="Cards" accept=".csv,.tsv,.txt,.xlsx,.json" :importer>
    <template #about>
      All the files together go into one card set. If you import a changed card again, the copies that teams own change
      too.
    </template>
    <RadioRow v-model="set.isNew" label="Put the cards in" :options="DESTINATIONS" class="max-w-md" />
    <div v-if="set.isNew" class="grid max-w-2xl gap-3 sm:grid-cols-2">
      <TextField v-model="set.name" label="Name of the set" name="name" :placeholder="UNNAMED_SET" maxlength="60" />
      <TextField
        v-model="set.slug"
        label="Short name (optional)"
        name="slug"
        :placeholder="suggestedSlug"
        :maxlength="LONGEST_SLUG"
        autocapitalize="none"
      />
    </div>
    <p v-else-if="isSlugRefused" class="note">To give the set a short name of your own, choose “A new set”.</p>
    <p v-if="destination" aria-live="polite" class="rounded-lg bg-paper px-3 py-2 font-semibold">{{ destination }}</p>
    <p v-if="isSetInUse" class="note">Packs, starter cards and rosters already come from this set.</p>
    <CheckField v-else v-model="set.useInLeague" class="self-start">
      Take packs, starter cards and rosters from this set, instead of “{{ league.cardSet.name }}”
    </CheckField>
    <template #done>
      <p>The cards are in “{{ importer.imported?.setName }}”.</p>
    </template>
  </ImportForm>
</template>
