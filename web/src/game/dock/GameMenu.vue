<script setup lang="ts">
// Has a game's standing orders, its link, its keyboard shortcuts and the way to concede.
import { ConcedeDocument, SetGameOrdersDocument, type StandingOrders } from "#graphql";
import { useAction } from "@/api/action";
import OrdersField from "@/play/OrdersField.vue";
import HelpLink from "@/tutorial/HelpLink.vue";
import CheckField from "@/ui/CheckField.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import ShareLink from "@/ui/ShareLink.vue";
import { useGameView } from "../view";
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
const view = useGameView();
const ordering = useAction();
const conceding = useAction();
const gameId = view.game.id;

async function order(standingOrders: StandingOrders): Promise<void> {
  const result = await ordering.run(SetGameOrdersDocument, { input: { gameId, standingOrders } });
  view.takeState(result?.game);
}

async function concede(): Promise<void> {
  const result = await conceding.run(ConcedeDocument, { gameId });
  view.takeState(result?.game);
}
</script>

<template>
  <ModalSheet title="This game" @close="$emit('close')">
    <OrdersField v-if="view.own?.standingOrders" :saved="view.own.standingOrders" :action="ordering" @save="order" />
    <ProblemList :problems="ordering.problems" />
    <HelpLink v-if="view.own" topic="standing_orders" class="-my-2 self-start">What these choices mean</HelpLink>
    <RouterLink
      v-if="view.game.fixture"
      :to="`/competitions/${view.game.fixture.competition.id}`"
      class="link wrap-anywhere"
      >{{ view.game.fixture.competition.name }}</RouterLink
    >
    <ShareLink label="Link for spectators" :url="view.game.url" />
    <div class="hidden roomy:block">
      <CheckField v-model="areShortcutsOn" class="font-semibold">Keyboard shortcuts</CheckField>
      <dl class="grid grid-cols-[auto_1fr_auto_1fr] gap-x-3 gap-y-1 text-sm">
        <template v-for="(does, name) in KEYS" :key="name">
          <dt>
            <kbd class="rounded border border-edge bg-surface px-1.5 font-sans">{{ name }}</kbd>
          </dt>
          <dd>{{ does }}</dd>
        </template>
      </dl>
    </div>
    <ConfirmButton
      v-if="view.own"
      label="Concede"
      question="The game will end now, and count as a loss for your team."
      :action="conceding"
      :run="concede"
      is-dangerous
    />
  </ModalSheet>
</template>
