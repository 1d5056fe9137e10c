<script setup lang="ts">
// Lets a user pick some of a franchise team's players or draft picks for a trade, in a sheet.
import { Check } from "@lucide/vue";
import CardLine from "@/cards/CardLine.vue";
import { enumLabel } from "@/format";
import { pickName } from "@/franchise/names";
import { hasId, toggled } from "@/lists";
import { useRoster } from "@/rosters/roster";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import type { Goods } from "./offer";

const { teamId } = defineProps<{ title: string; teamId: string; of: "players" | "picks" }>();
defineEmits<{ close: [] }>();
const goods = defineModel<Goods>({ required: true });
const roster = useRoster(teamId);
</script>

<template>
  <ModalSheet :title @close="$emit('close')">
    <LoadState
      v-if="of === 'players'"
      :of="roster.load"
      :empty="!roster.players.length && 'This team has no players yet.'"
    >
      <ul class="rows">
        <li v-for="{ card, status } in roster.players" :key="card.id">
          <button
            type="button"
            class="row group py-1"
            :aria-pressed="hasId(goods.cards, card.id)"
            @click="goods = { ...goods, cards: toggled(goods.cards, card) }"
          >
            <Check
              class="size-6 shrink-0 rounded-md border border-edge p-0.5 text-transparent group-aria-pressed:bg-primary group-aria-pressed:text-white"
            />
            <CardLine :card="card.template" />
            <span v-if="status !== 'ACTIVE' && roster.franchise?.phase !== 'DRAFT'" class="tag">{{
              enumLabel(status)
            }}</span>
          </button>
        </li>
      </ul>
    </LoadState>
    <LoadState v-else :of="roster.load" :empty="!roster.team?.draftPicks.length && 'This team has no picks to trade.'">
      <ul class="rows">
        <li v-for="pick in roster.team?.draftPicks" :key="pick.id">
          <button
            type="button"
            class="row group min-h-11 py-1"
            :aria-pressed="hasId(goods.picks, pick.id)"
            @click="goods = { ...goods, picks: toggled(goods.picks, pick) }"
          >
            <Check
              class="size-6 shrink-0 rounded-md border border-edge p-0.5 text-transparent group-aria-pressed:bg-primary group-aria-pressed:text-white"
            />
            {{ pickName(pick, teamId) }}
          </button>
        </li>
      </ul>
    </LoadState>
    <button type="button" class="button primary sticky bottom-4 shadow-md" @click="$emit('close')">Done</button>
  </ModalSheet>
</template>
