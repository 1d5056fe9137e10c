<script setup lang="ts">
import { computed, defineAsyncComponent, ref } from "vue";
import { type GameMode, SetTeamOrdersDocument, type StandingOrders, TeamDocument, TeamGamesDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad, usePages } from "@/api/queries";
import { useReadOnSight } from "@/inbox/read";
import ChallengeSheet from "@/play/ChallengeSheet.vue";
import GameList from "@/play/GameList.vue";
import { MODES } from "@/play/names";
import OrdersField from "@/play/OrdersField.vue";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import InvitationList from "./InvitationList.vue";
import ManagerList from "./ManagerList.vue";

const TeamPowers = defineAsyncComponent(() => import("@/desk/teams/TeamPowers.vue"));

const { id } = defineProps<{ id: string }>();
const [viewer, action, isChallenging] = [useViewer(), useAction(), ref(false)];
const load = useLoad(TeamDocument, () => ({ id }));
const games = usePages(
  TeamGamesDocument,
  () => ({ teamId: id }),
  (data) => data.team?.games,
);
const team = computed(() => load.data?.team);
useReadOnSight(id);

async function order(mode: GameMode, standingOrders: StandingOrders): Promise<void> {
  if (await action.run(SetTeamOrdersDocument, { input: { teamId: id, mode, standingOrders } })) await load.reload();
}
</script>

<template>
  <LoadState :of="load" :empty="!team && 'There is no such team.'">
    <template v-if="team">
      <div>
        <h1 class="title">{{ team.name }}</h1>
        <p class="note mt-1">{{ team.league.name }} · rated {{ team.rating }}</p>
      </div>
      <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
        <div class="flex flex-col gap-4">
          <InvitationList v-if="viewer.user" :only="id" @answered="load.reload" />
          <div v-if="viewer.team?.league.id === team.league.id && !viewer.manages(id)" class="flex gap-2 *:flex-1">
            <button class="button primary" @click="isChallenging = true">Challenge</button>
            <RouterLink :to="{ path: '/trades/new', query: { with: id } }" class="button">Propose a trade</RouterLink>
          </div>
          <section v-if="viewer.manages(id)" class="panel flex flex-col gap-3">
            <h2 class="heading">Standing orders</h2>
            <p class="note">When to ask you, in new games. Your bench coach makes the other calls.</p>
            <OrdersField
              v-for="(label, mode) in MODES"
              :key="mode"
              :label
              :saved="team[mode] ?? 'ALWAYS'"
              :action
              @save="order(mode, $event)"
            />
            <ProblemList :problems="action.problems" />
          </section>
          <ManagerList :team @changed="load.reload" />
          <TeamPowers v-if="viewer.runs(team.league.id)" :team @changed="load.reload" />
        </div>
        <GameList :of="games" title="Games" empty="No games yet." />
      </div>
      <ChallengeSheet v-if="isChallenging" :against="team" @close="isChallenging = false" />
    </template>
  </LoadState>
</template>
