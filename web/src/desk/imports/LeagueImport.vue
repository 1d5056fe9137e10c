<script setup lang="ts">
// Imports a league's teams, rosters and schedule from its sheets.
import { computed, provide, ref } from "vue";
import { ImportLeagueDocument, type LeagueFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { joinPage } from "@/account/entry";
import type { Action } from "@/api/action";
import { discardDraft, keepDraft } from "@/drafts";
import TextField from "@/ui/TextField.vue";
import { CARD_SET_SLUG } from "./CardSearchSheet.vue";
import { type Upload, useImporter } from "./importer";
import ImportForm from "./ImportForm.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const viewer = useViewer();
const seasonName = ref("");
const draftName = `import sheets ${league.id}`;
keepDraft(draftName, { seasonName });
provide(CARD_SET_SLUG, () => league.cardSet.slug);

const settings = computed(() => ({ leagueId: league.id, seasonName: seasonName.value.trim() || undefined }));
const importer = useImporter(`${draftName} choices`, () => settings.value, send);

async function send(action: Action, upload: Upload) {
  const result = await action.run(ImportLeagueDocument, { input: { ...upload, ...settings.value } });
  const report = result?.report;
  if (!report) return undefined;
  if (!upload.dryRun) discardDraft(draftName);
  const counts = {
    "New teams": report.teamsAdded,
    "Changed teams": report.teamsUpdated,
    "Cards given": report.cardsAdded,
    Games: report.fixtures,
    Results: report.results,
  };
  return { ...report, counts };
}
</script>

<template>
  <ImportForm title="Teams, rosters and schedule" accept=".csv,.tsv,.txt,.xlsx" :importer>
    <template #about>
      Bring the league's own sheets, with a row of column titles over each table. You see what they would change, and
      can correct it, before anything is stored. You can import them again whenever they change.
      <template v-if="league.kind === 'FRANCHISE'">
        A player can be on only one roster. If every team comes with a whole roster, the first year has no draft.
      </template>
      A Division column puts the teams in their divisions.
    </template>
    <div class="max-w-sm">
      <TextField v-model="seasonName" label="Name of the season (optional)" name="seasonName" maxlength="60" />
    </div>
    <template #done>
      <RouterLink
        v-if="importer.imported?.season"
        :to="`/competitions/${importer.imported.season.id}`"
        class="button primary self-start wrap-anywhere"
      >
        Go to {{ importer.imported.season.name }}
      </RouterLink>
      <RouterLink
        v-if="league.kind === 'FRANCHISE' && !viewer.teamIn(league.id)"
        :to="joinPage(league.slug)"
        class="button self-start"
      >
        Choose your own team
      </RouterLink>
    </template>
  </ImportForm>
</template>
