<script setup lang="ts">
// Shows every pick of a draft, with a column for each team and a row for each round.
import { computed, useTemplateRef, watch } from "vue";
import { useViewer } from "@/account/viewer";
import { groupBy } from "@/lists";
import LoadState from "@/ui/LoadState.vue";
import BoardCell from "./BoardCell.vue";
import { useRoom } from "./room";

const room = useRoom();
const viewer = useViewer();
const scroller = useTemplateRef("scroller");

/** A traded pick stays in the column of its first team. An auction lists what each team has bought. */
const columns = computed(() =>
  room.isAuction
    ? groupBy(room.board.made, ({ teamId }) => teamId)
    : groupBy(room.board.slots, ({ originalTeamId }) => originalTeamId),
);
const rows = computed(() => {
  const length = Math.max(0, ...[...columns.value.values()].map((slots) => slots.length));
  return Array.from({ length }, (_, index) => room.draft.order.map(({ id }) => columns.value.get(id)?.[index]));
});

/** Scrolls the board, and not the page, to the pick on the clock, or else to the viewer's team. */
function showCurrentPick(): void {
  const cell =
    scroller.value?.querySelector<HTMLElement>("td[aria-current]") ??
    scroller.value?.querySelector<HTMLElement>("[data-own=true]");
  if (!cell || !scroller.value) return;
  const { clientWidth, clientHeight } = scroller.value;
  const left = cell.offsetLeft - (clientWidth - cell.offsetWidth) / 2;
  scroller.value.scrollTo({ left, top: cell.offsetTop - clientHeight / 2 });
}

watch([scroller, () => rows.value.length], showCurrentPick, { flush: "post" });
</script>

<template>
  <LoadState :of="room.board.pages" :empty="!rows.length && 'No player has been taken yet.'">
    <div
      ref="scroller"
      role="region"
      aria-label="Board"
      tabindex="0"
      class="relative isolate max-h-[70dvh] overflow-auto rounded-xl border border-line bg-surface"
    >
      <table class="w-full table-fixed border-separate border-spacing-0.5 text-left">
        <thead class="sticky top-0 z-[2] bg-surface">
          <tr>
            <th scope="col" class="w-7">
              <span class="sr-only">{{ room.isAuction ? "Player" : "Round" }}</span>
            </th>
            <th
              v-for="team in room.draft.order"
              :key="team.id"
              :data-own="viewer.manages(team.id)"
              scope="col"
              class="w-28 p-0"
            >
              <RouterLink
                :to="`/rosters/${team.id}`"
                class="flex min-h-11 items-center rounded-md px-1.5 text-xs leading-tight"
                :class="viewer.manages(team.id) ? 'bg-accent' : 'bg-plate text-white'"
                ><span class="line-clamp-2">{{ team.name }}</span></RouterLink
              >
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(slots, index) in rows" :key="index">
            <th scope="row" class="sticky left-0 z-[1] bg-surface text-center text-sm tabular-nums">{{ index + 1 }}</th>
            <td
              v-for="(slot, column) in slots"
              :key="column"
              class="p-0"
              :aria-current="(slot && slot.number === room.draft.onTheClock?.number) || undefined"
            >
              <BoardCell v-if="slot" :pick="slot" />
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </LoadState>
</template>
