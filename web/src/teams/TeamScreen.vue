<script setup lang="ts">
// Shows a team, with its season, managers and games, and what the viewer can do with it.
import { computed, defineAsyncComponent, ref, useTemplateRef } from "vue";
import { useViewer } from "@/account/viewer";
import { useMarkReadWhileShown } from "@/inbox/read";
import { useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import InlineSelect from "@/site/InlineSelect.vue";
import PastSeasons from "@/site/team/PastSeasons.vue";
import { useTeamPage } from "@/site/team/team-page";
import TeamActivity from "@/site/team/TeamActivity.vue";
import TeamFigures from "@/site/team/TeamFigures.vue";
import TeamLuck from "@/site/team/TeamLuck.vue";
import TeamSeason from "@/site/team/TeamSeason.vue";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import AppointmentList from "./AppointmentList.vue";
import InvitationList from "./InvitationList.vue";
import ManagerList from "./ManagerList.vue";
import TeamActions from "./TeamActions.vue";
import TeamCrest from "./TeamCrest.vue";
import TeamLookSheet from "./TeamLookSheet.vue";
import TeamOrders from "./TeamOrders.vue";

const TeamControls = defineAsyncComponent(() => import("@/desk/teams/TeamControls.vue"));

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const site = useSite();
const isEditing = ref(false);
const page = useTeamPage(id);
const team = computed(() => page.team);
const league = computed(() => site.leagueById(team.value?.league.id));
const isCommissioner = computed(() => !!team.value && viewer.isCommissionerOf(team.value.league.id));
const mayEdit = computed(() => viewer.manages(id) || isCommissioner.value);
const ownTeam = usePageSubject(() => ({ leagueId: team.value?.league.id, teamId: id }));
useMarkReadWhileShown(id);

const controls = useTemplateRef("controls");

/** A season's tables put the managers' controls a long way down. */
function showControls(): void {
  controls.value?.scrollIntoView();
  controls.value?.focus({ preventScroll: true });
}
</script>

<template>
  <LoadState :of="page.load" :empty="!team && 'There is no such team.'">
    <template v-if="team">
      <SectionTabs section="league" under="/teams" />
      <div
        class="panel flex flex-col gap-4 border-t-8"
        :style="{ borderTopColor: team.primaryColor ?? 'var(--color-primary)' }"
      >
        <div class="flex flex-wrap items-center gap-3">
          <TeamCrest :team />
          <div class="min-w-0 grow basis-44">
            <h1 class="title md:text-4xl">{{ team.name }}</h1>
            <p class="note mt-1">
              {{ team.league.name }} · <template v-if="team.division">{{ team.division.name }} · </template>rated
              {{ team.rating }}
            </p>
            <p v-if="team.isBot" class="note mt-1">
              <span class="tag">Bot</span> A program may play this team's games.
            </p>
            <p v-if="!team.isRemoved && team.distinctName !== team.name" class="note">
              Another team in this league has the same name, so lists show this one as {{ team.distinctName }}.
            </p>
          </div>
          <div v-if="!team.isRemoved" class="flex flex-wrap gap-2 empty:hidden max-md:w-full max-md:*:grow">
            <InlineSelect
              v-if="page.seasonChoices.length"
              v-model="page.season"
              label="Season"
              :options="page.seasonChoices"
            />
            <TeamActions :team :own-team />
            <button v-if="mayEdit" class="button" @click="isEditing = true">Edit the team</button>
            <button v-if="mayEdit" class="button" @click="showControls">Manage</button>
          </div>
        </div>
        <TeamFigures v-if="team.summary && !team.isRemoved" :summary="team.summary" class="border-t border-line pt-4" />
      </div>
      <div v-if="team.mergedInto" class="panel flex flex-col items-start gap-2">
        <p>A commissioner merged this team into another, which has all that it had.</p>
        <RouterLink :to="`/teams/${team.mergedInto.id}`" class="button"
          >Go to {{ team.mergedInto.distinctName }}</RouterLink
        >
      </div>
      <p v-else-if="team.isRemoved" class="panel">A commissioner removed this team from the league.</p>
      <template v-else>
        <InvitationList v-if="viewer.user" :only="id" />
        <AppointmentList v-if="viewer.user" :only="id" />
        <p v-if="team.isClosed" class="panel note">
          This team is closed, because its manager deleted their account. It takes no challenges or offers.
        </p>
        <div class="grid grid-cols-1 items-start gap-x-5 gap-y-3 lg:grid-cols-[1fr_21rem]">
          <div class="flex flex-col gap-3">
            <TeamSeason v-if="team.summary" :summary="team.summary" :team-id="id" :slug="league?.slug ?? ''" />
            <EmptyState v-else text="The team was not in that season." />
          </div>
          <div class="flex flex-col gap-3">
            <TeamLuck v-if="team.summary?.luck.games" :luck="team.summary.luck" />
            <TeamActivity :page />
            <PastSeasons v-if="team.pastSeasons.length" :seasons="team.pastSeasons" :team-id="id" />
            <div ref="controls" tabindex="-1" class="flex flex-col gap-3">
              <ManagerList :team />
              <section v-if="viewer.manages(id)" class="panel flex flex-col gap-3">
                <h2 class="heading">Standing orders</h2>
                <TeamOrders :team-id="id" />
              </section>
              <TeamControls v-if="isCommissioner" :team />
            </div>
          </div>
        </div>
      </template>
      <TeamLookSheet v-if="isEditing && league" :team :league @close="isEditing = false" />
    </template>
  </LoadState>
</template>
