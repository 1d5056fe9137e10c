<script setup lang="ts">
import { reactive, ref, shallowRef } from "vue";
import { ImportCardsDocument, ImportLeagueDocument, type LeagueFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { discardDraft, keepDraft } from "@/drafts";
import { useSite } from "@/league/store";
import CheckField from "@/ui/CheckField.vue";
import TextField from "@/ui/TextField.vue";
import ImportForm, { type Report, type Upload } from "./ImportForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const [site, viewer, sheets, cards] = [useSite(), useViewer(), useAction(), useAction()];
const [seasonName, season] = [ref(""), shallowRef<{ id: string; name: string } | null>()];
const set = reactive({ slug: "", name: "", useInLeague: false });
const sheetsDraft = `import sheets ${league.id}`;
const cardsDraft = `import cards ${league.id}`;
keepDraft(sheetsDraft, { seasonName });
keepDraft(cardsDraft, { set });
const given = (text: string) => text.trim() || undefined;

async function importSheets(upload: Upload): Promise<Report | undefined> {
  const input = { ...upload, leagueId: league.id, seasonName: given(seasonName.value) };
  const report = (await sheets.run(ImportLeagueDocument, { input }))?.report;
  season.value = report?.season;
  if (!report) return undefined;
  if (!upload.dryRun) {
    discardDraft(sheetsDraft);
    viewer.load.reload();
  }
  const { teamsAdded, teamsUpdated, cardsAdded, fixtures, results } = report;
  return {
    ...report,
    counts: {
      "New teams": teamsAdded,
      "Changed teams": teamsUpdated,
      "Cards given": cardsAdded,
      Games: fixtures,
      Results: results,
    },
  };
}

async function importCards(upload: Upload): Promise<Report | undefined> {
  const input = {
    ...upload,
    leagueId: league.id,
    slug: given(set.slug),
    name: given(set.name),
    useInLeague: set.useInLeague,
  };
  const report = (await cards.run(ImportCardsDocument, { input }))?.report;
  if (!report) return undefined;
  if (!upload.dryRun) {
    discardDraft(cardsDraft);
    site.load.reload();
  }
  const { added, updated, unchanged, kept } = report;
  return {
    ...report,
    counts: { "New cards": added, Changed: updated, Unchanged: unchanged, "Kept from earlier imports": kept },
  };
}
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <ImportForm title="Teams, rosters and schedule" accept=".csv,.tsv,.txt,.xlsx" :action="sheets" :send="importSheets">
      <template #about>
        Each table needs a row of column titles. Teams need Team, with Discord ID or Coins. Rosters need Team and
        Player. A schedule needs Away and Home. Importing again adds only what is new.
      </template>
      <TextField v-model="seasonName" label="Name of the season (optional)" name="seasonName" maxlength="60" />
      <template #done>
        <RouterLink v-if="season" :to="`/competitions/${season.id}`" class="button primary wrap-anywhere"
          >Go to {{ season.name }}</RouterLink
        >
      </template>
    </ImportForm>
    <ImportForm title="Cards" accept=".csv,.tsv,.txt,.xlsx,.json" :action="cards" :send="importCards">
      <template #about
        >All the files together make one card set. If you import a changed card again, the copies that teams own change
        too.</template
      >
      <div class="grid grid-cols-2 gap-3">
        <TextField v-model="set.name" label="Set name (optional)" name="name" />
        <TextField v-model="set.slug" label="Short name (optional)" name="slug" autocapitalize="none" />
      </div>
      <CheckField v-model="set.useInLeague">Draw packs and starter cards from this set</CheckField>
    </ImportForm>
  </div>
</template>
