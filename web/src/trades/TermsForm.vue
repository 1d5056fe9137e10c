<script setup lang="ts">
import { shallowRef } from "vue";
import type { TradeGoodsInput } from "#graphql";
import type { Action } from "@/api/action";
import ActionForm from "@/ui/ActionForm.vue";
import GoodsEditor from "./GoodsEditor.vue";
import { type Goods, inputOf } from "./offer";

export interface Terms {
  offered: TradeGoodsInput;
  requested: TradeGoodsInput;
}

const { start = undefined } = defineProps<{
  action: Action;
  ownId: string;
  otherId: string;
  start?: { gives: Goods; gets: Goods };
}>();
defineEmits<{ send: [Terms] }>();
const nothing: Goods = { cards: [], coins: "" };
const [gives, gets] = [shallowRef(start?.gives ?? nothing), shallowRef(start?.gets ?? nothing)];
</script>

<template>
  <ActionForm
    :action
    button="Send the offer"
    @submit="$emit('send', { offered: inputOf(gives), requested: inputOf(gets) })"
  >
    <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
      <GoodsEditor v-model="gives" title="You give" :team-id="ownId" />
      <GoodsEditor v-model="gets" title="You get" :team-id="otherId" />
    </div>
  </ActionForm>
</template>
