<script setup lang="ts">
// Edits both sides of a new offer or a counter-offer.
import { shallowRef } from "vue";
import type { LeagueKind, TradeGoodsInput } from "#graphql";
import type { Action } from "@/api/action";
import { keepDraft } from "@/drafts";
import DeckWarning from "@/teams/DeckWarning.vue";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import ActionForm from "@/ui/ActionForm.vue";
import GoodsEditor from "./GoodsEditor.vue";
import { type Goods, draftName, inputOf } from "./offer";

export interface Terms {
  offered: TradeGoodsInput;
  requested: TradeGoodsInput;
}

const {
  own,
  other,
  start = undefined,
} = defineProps<{
  action: Action;
  own: NamedTeam & { league: { kind: LeagueKind } };
  other: NamedTeam;
  start?: { gives: Goods; gets: Goods };
}>();
defineEmits<{ send: [Terms] }>();
const isFranchise = own.league.kind === "FRANCHISE";
const nothing: Goods = { cards: [], picks: [], coins: "" };
const gives = shallowRef(start?.gives ?? nothing);
const gets = shallowRef(start?.gets ?? nothing);
if (!start) keepDraft(draftName(own.id, other.id), { gives, gets });
</script>

<template>
  <ActionForm
    :action
    button="Send the offer"
    @submit="$emit('send', { offered: inputOf(gives), requested: inputOf(gets) })"
  >
    <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
      <GoodsEditor v-model="gives" :title="`${own.name} gives`" :team-id="own.id" :is-franchise />
      <GoodsEditor v-model="gets" :title="`${other.name} gives`" :team-id="other.id" :is-franchise />
    </div>
    <DeckWarning v-if="!isFranchise" :team-id="own.id" :cards="gives.cards" />
  </ActionForm>
</template>
