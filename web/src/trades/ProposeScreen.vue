<script setup lang="ts">
// Proposes a trade to another team.
import { computed } from "vue";
import { useRoute, useRouter } from "vue-router";
import { ProposeDocument, TeamDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { discardDraft } from "@/drafts";
import TeamPicker from "@/teams/TeamPicker.vue";
import LoadState from "@/ui/LoadState.vue";
import { draftName } from "./offer";
import TermsForm, { type Terms } from "./TermsForm.vue";

const team = useTeam();
const route = useRoute();
const router = useRouter();
const action = useAction();
const otherId = computed(() => route.query.with?.toString());
const load = useLoad(TeamDocument, () => (otherId.value ? { id: otherId.value } : undefined));
const other = computed(() => (load.data?.team?.id === otherId.value ? load.data?.team : undefined));

async function propose(otherTeamId: string, terms: Terms): Promise<void> {
  const made = await action.run(ProposeDocument, {
    input: action.withIdempotencyKey({ teamId: team.id, otherTeamId, ...terms }),
  });
  if (!made?.offer) return;
  discardDraft(draftName(team.id, otherTeamId));
  await router.replace(`/trades/${made.offer.id}`);
}
</script>

<template>
  <h1 class="title">Trade with {{ other?.distinctName ?? "whom?" }}</h1>
  <TeamPicker v-if="!otherId" @pick="router.push({ query: { with: $event.id } })" />
  <LoadState v-else :of="load" :empty="!load.data?.team && 'There is no such team.'">
    <TermsForm v-if="other" :action :own="team" :other @send="propose(other.id, $event)" />
  </LoadState>
</template>
