<script setup lang="ts">
// Shows the order of a draft's first round, and lets a commissioner set it before the start.
import { computed, shallowRef } from "vue";
import { DraftOrderSetDocument, type FranchiseTeamFragment } from "#graphql";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import TeamBadge from "@/franchise/TeamBadge.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import RankedList from "@/ui/RankedList.vue";
import DrawCheck from "./DrawCheck.vue";
import { useRoom } from "./room";

const room = useRoom();
const action = useAction();
const edited = shallowRef<FranchiseTeamFragment[]>();
const isStillToBeDrawn = computed(() => !!room.draft.draw && !room.draft.draw.seed);
const rollsOf = (teamId: string) => room.draft.draw?.teams.find(({ team }) => team.id === teamId)?.rolls;

async function save(order: FranchiseTeamFragment[]): Promise<void> {
  const input = { draftId: room.draft.id, teamIds: order.map(({ id }) => id) };
  if (!(await action.run(DraftOrderSetDocument, { input }))) return;
  await untilFresh();
  edited.value = undefined;
}
</script>

<template>
  <div class="flex max-w-2xl flex-col gap-3">
    <DrawCheck v-if="room.draft.draw" :draw="room.draft.draw" />
    <button
      v-if="room.isCommissioner && room.draft.status === 'PENDING'"
      class="button"
      @click="edited = room.draft.order"
    >
      Set the order
    </button>
    <ol aria-label="Order" class="rows">
      <li v-for="(team, index) in room.draft.order" :key="team.id">
        <RouterLink :to="`/rosters/${team.id}`" class="row">
          <b v-if="!isStillToBeDrawn" class="w-5 shrink-0 text-sm tabular-nums">{{ index + 1 }}</b>
          <TeamBadge :team />
          <b class="min-w-0 flex-1 truncate">{{ team.name }}</b>
          <span v-if="rollsOf(team.id)" class="note whitespace-nowrap tabular-nums"
            ><span class="sr-only">rolled </span>{{ rollsOf(team.id)?.join(" · ") }}</span
          >
          <span v-else-if="team.isAutopilot" class="tag">Computer</span>
        </RouterLink>
      </li>
    </ol>
  </div>
  <ModalSheet v-if="edited" title="Order of the first round" @close="edited = undefined">
    <ActionForm :action button="Save the order" @submit="save(edited)">
      <p v-if="isStillToBeDrawn" class="note">An order that you set takes the place of the draw.</p>
      <RankedList
        v-slot="{ item }"
        label="Teams"
        :items="edited"
        :name-of="({ name }) => name"
        @change="edited = $event"
      >
        <b class="min-w-0 flex-1 truncate">{{ item.name }}</b>
      </RankedList>
    </ActionForm>
  </ModalSheet>
</template>
