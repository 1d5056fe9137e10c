<script setup lang="ts">
// Sets a team's standing orders for each mode of play.
import { type GameMode, SetTeamOrdersDocument, type StandingOrders, TeamOrdersDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { MODES } from "@/play/names";
import OrdersField from "@/play/OrdersField.vue";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";

const { teamId } = defineProps<{ teamId: string }>();
const action = useAction();
const load = useLoad(TeamOrdersDocument, () => ({ teamId }));

async function save(mode: GameMode, standingOrders: StandingOrders): Promise<void> {
  await action.run(SetTeamOrdersDocument, { input: { teamId, mode, standingOrders } });
}
</script>

<template>
  <p class="note">
    Choose when a game stops to ask you. The computer, as your bench coach, makes the other decisions. Games that have
    been set up already keep their own orders.
  </p>
  <LoadState :of="load">
    <OrdersField
      v-for="(label, mode) in MODES"
      :key="mode"
      :label
      :saved="load.data?.team?.[mode] ?? 'ALWAYS'"
      :action
      @save="save(mode, $event)"
    />
  </LoadState>
  <ProblemList :problems="action.problems" />
</template>
