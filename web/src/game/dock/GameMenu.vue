<script setup lang="ts">
import { ConcedeDocument, SetGameOrdersDocument, type StandingOrders } from "#graphql";
import { useAction } from "@/api/action";
import OrdersField from "@/play/OrdersField.vue";
import HelpLink from "@/tutorial/HelpLink.vue";
import CheckField from "@/ui/CheckField.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import ShareLink from "@/ui/ShareLink.vue";
import { useTable } from "../table";
import { areShortcutsOn } from "./shortcuts";

const KEYS = {
  "1–9": "Make the call with that number",
  Space: "Make the usual call",
  U: "Undo",
  B: "Bench",
  P: "Bullpen",
  "?": "Show these keys",
};

defineEmits<{ close: [] }>();
const [table, ordering, conceding] = [useTable(), useAction(), useAction()];
const gameId = table.game.id;

async function order(standingOrders: StandingOrders): Promise<void> {
  table.offer((await ordering.run(SetGameOrdersDocument, { input: { gameId, standingOrders } }))?.game);
}

async function concede(): Promise<void> {
  table.offer((await conceding.run(ConcedeDocument, { gameId }))?.game);
}
</script>

<template>
  <ModalSheet title="This game" @close="$emit('close')">
    <OrdersField v-if="table.own?.standingOrders" :saved="table.own.standingOrders" :action="ordering" @save="order" />
    <ProblemList :problems="ordering.problems" />
    <HelpLink v-if="table.own" topic="standing_orders" class="-my-2 self-start">What these choices mean</HelpLink>
    <RouterLink
      v-if="table.game.fixture"
      :to="`/competitions/${table.game.fixture.competition.id}`"
      class="link wrap-anywhere"
      >{{ table.game.fixture.competition.name }}</RouterLink
    >
    <ShareLink label="Link for spectators" :url="table.game.url" />
    <div class="hidden roomy:block">
      <CheckField v-model="areShortcutsOn" class="font-semibold">Keyboard shortcuts</CheckField>
      <dl class="grid grid-cols-[auto_1fr_auto_1fr] gap-x-3 gap-y-1 text-sm">
        <template v-for="(does, name) in KEYS" :key="name">
          <dt>
            <kbd class="rounded border border-edge bg-white px-1.5 font-sans">{{ name }}</kbd>
          </dt>
          <dd>{{ does }}</dd>
        </template>
      </dl>
    </div>
    <ConfirmButton
      v-if="table.own"
      label="Concede"
      question="The game will end now, and count as a loss for your team."
      :action="conceding"
      :run="concede"
      is-dangerous
    />
  </ModalSheet>
</template>
