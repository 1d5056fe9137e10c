<script setup lang="ts">
// Shows a dispute, and lets a commissioner rule on it.
import { computed } from "vue";
import { DisputeDocument, RuleOnDisputeDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import GameControls from "@/desk/games/GameControls.vue";
import { enumLabel, timeAgo } from "@/format";
import { useMarkReadWhileShown } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import LoadState from "@/ui/LoadState.vue";
import ReasonButton from "@/ui/ReasonButton.vue";

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const action = useAction();
const load = useLoad(DisputeDocument, () => ({ id }));
const dispute = computed(() => (load.data?.node?.__typename === "Dispute" ? load.data.node : undefined));
useMarkReadWhileShown(id);
usePageSubject(() => ({ leagueId: dispute.value?.league.id }));

function rule(isUpheld: boolean, reason: string): Promise<unknown> {
  return action.run(RuleOnDisputeDocument, { input: { disputeId: id, isUpheld, reason } });
}
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">Dispute</h1>
    <LoadState :of="load" :empty="!dispute && 'There is no such dispute, or it is not for you to see.'">
      <template v-if="dispute">
        <div class="panel flex flex-col gap-3">
          <p class="note flex items-center justify-between">
            Filed {{ timeAgo(dispute.createdAt) }}
            <span role="status" class="tag" :class="{ 'bg-accent': dispute.status === 'OPEN' }">{{
              enumLabel(dispute.status)
            }}</span>
          </p>
          <dl class="wrap-anywhere *:[dd]:not-last:mb-3 *:[dt]:text-sm *:[dt]:font-semibold">
            <dt>The play</dt>
            <dd>{{ dispute.play }}</dd>
            <dt>What {{ dispute.team.name }} says</dt>
            <dd>{{ dispute.reason }}</dd>
            <dt>The ruling</dt>
            <dd>{{ dispute.ruling ?? "None yet. Play goes on meanwhile." }}</dd>
          </dl>
          <div
            v-if="dispute.status === 'OPEN' && viewer.isCommissionerOf(dispute.league.id)"
            class="grid grid-cols-2 gap-2"
          >
            <ReasonButton
              label="Uphold"
              hint="Both sides see it."
              done="The dispute is upheld."
              :action
              :run="(reason) => rule(true, reason)"
              class="primary"
            >
              <p>
                You agree with {{ dispute.team.name }}. That alone does not change the game: you can then abandon it, or
                correct its result.
              </p>
            </ReasonButton>
            <ReasonButton
              label="Dismiss"
              hint="Both sides see it."
              done="The dispute is dismissed."
              :action
              :run="(reason) => rule(false, reason)"
            >
              <p>The result that the batting team picked stands.</p>
            </ReasonButton>
          </div>
          <RouterLink :to="`/games/${dispute.gameId}`" class="link self-start">Go to the game</RouterLink>
        </div>
        <section v-if="viewer.isCommissionerOf(dispute.league.id)" class="panel flex flex-col gap-3">
          <h2 class="heading">Its game</h2>
          <GameControls :game-id="dispute.gameId" />
        </section>
      </template>
    </LoadState>
  </div>
</template>
