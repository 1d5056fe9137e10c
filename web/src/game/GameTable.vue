<script setup lang="ts">
import { Diamond, House, MessageCircle, ScrollText, Table2 } from "@lucide/vue";
import { useMediaQuery } from "@vueuse/core";
import { computed, defineAsyncComponent, ref, watchEffect } from "vue";
import type { GameFragment } from "#graphql";
import NavItem from "@/shell/NavItem.vue";
import HelpLink from "@/tutorial/HelpLink.vue";
import BoxScore from "./BoxScore.vue";
import { useChat } from "./chat/chat";
import ChatPanel from "./chat/ChatPanel.vue";
import DecisionDock from "./dock/DecisionDock.vue";
import FinalDock from "./dock/FinalDock.vue";
import type { Address, Feed } from "./feed";
import BaseDiamond from "./field/BaseDiamond.vue";
import DiceTray from "./field/DiceTray.vue";
import LineScore from "./field/LineScore.vue";
import MatchupCards from "./field/MatchupCards.vue";
import RecentPlays from "./field/RecentPlays.vue";
import PlayByPlay from "./PlayByPlay.vue";
import ScoreHeader from "./ScoreHeader.vue";
import { provideTable } from "./table";
import WinGraph from "./WinGraph.vue";

const GamePots = defineAsyncComponent(() => import("@/pots/GamePots.vue"));
const GameTutorial = defineAsyncComponent(() => import("@/tutorial/GameTutorial.vue"));

const TABS = { Field: Diamond, Plays: ScrollText, Box: Table2, Chat: MessageCircle };
type Tab = keyof typeof TABS;

const { address, feed, first } = defineProps<{ address: Address; feed: Feed; first: GameFragment }>();
const table = provideTable(address, feed, first);
const chat = first.viewerSide && first.mode !== "VS_AI" ? useChat(address.id) : undefined;
const isWide = useMediaQuery("(min-width: 48rem)");
const tabs = computed(() =>
  (Object.keys(TABS) as Tab[]).filter((tab) => (tab === "Field" ? !isWide.value : tab !== "Chat" || chat)),
);
const picked = ref<Tab>("Field");
const tab = computed(() => (tabs.value.includes(picked.value) ? picked.value : "Plays"));

watchEffect(() => {
  const { away, home, score, decision, viewerSide } = table.game;
  const call = viewerSide && decision?.side === viewerSide ? "Your call · " : "";
  document.title = `${call}${away.name} ${score.away}, ${home.name} ${score.home}`;
});
</script>

<template>
  <div class="flex h-dvh flex-col">
    <ScoreHeader />
    <main
      tabindex="-1"
      class="mx-auto grid min-h-0 w-full max-w-6xl flex-1 grid-cols-1 grid-rows-[minmax(0,1fr)_auto_auto] md:grid-cols-[minmax(0,7fr)_minmax(0,6fr)] md:grid-rows-[auto_auto_minmax(12rem,1fr)] md:gap-x-3 md:overflow-y-auto md:p-3"
    >
      <section
        v-show="isWide || tab === 'Field'"
        aria-label="Field"
        tabindex="0"
        class="relative flex flex-col gap-2 overflow-y-auto p-2 -outline-offset-2 *:shrink-0 md:row-span-3 md:gap-3 md:p-1 short:gap-0.5 short:py-1"
      >
        <div class="grid grid-cols-2 overflow-hidden rounded-xl bg-ink">
          <BaseDiamond />
          <DiceTray />
        </div>
        <MatchupCards />
        <GameTutorial v-if="table.own" />
        <LineScore />
        <GamePots v-if="table.game.pots.length && !table.own" :game="table.game" />
        <template v-if="!isWide"><WinGraph /><RecentPlays /></template>
        <div class="flex flex-wrap justify-center gap-x-4">
          <HelpLink topic="advantage">Advantage</HelpLink>
          <HelpLink topic="tiredness">Tiredness</HelpLink>
          <HelpLink topic="dice_check">The dice</HelpLink>
        </div>
      </section>
      <section
        v-if="tab !== 'Field'"
        :key="tab"
        :aria-label="tab"
        tabindex="0"
        class="relative flex flex-col gap-2 overflow-y-auto p-2 -outline-offset-2 *:shrink-0 md:col-start-2 md:row-start-3 md:px-0"
      >
        <template v-if="tab === 'Plays'">
          <WinGraph />
          <PlayByPlay />
        </template>
        <BoxScore v-else-if="tab === 'Box'" />
        <ChatPanel v-else-if="chat" :chat class="h-full" />
      </section>
      <component
        :is="table.isOver ? FinalDock : DecisionDock"
        class="relative z-10 flex max-h-[70dvh] flex-col gap-1.5 rounded-t-2xl border-line bg-white px-2 pt-1 pb-1.5 shadow-[0_-2px_10px_#0002] md:col-start-2 md:row-start-1 md:mt-1 md:rounded-xl md:border md:p-3 md:shadow-none"
      />
      <nav aria-label="Game" class="bottom-nav static md:col-start-2 md:row-start-2 md:border-0 md:bg-transparent">
        <RouterLink v-if="!isWide" to="/" class="flex-1"><NavItem :icon="House" label="Home" /></RouterLink>
        <button
          v-for="name in tabs"
          :key="name"
          class="group flex-1"
          :aria-current="name === tab || undefined"
          @click="picked = name"
        >
          <NavItem
            :icon="TABS[name]"
            :label="name"
            :badge="name === 'Chat' ? chat?.unread : 0"
            class="md:flex-row md:text-base"
          />
        </button>
      </nav>
    </main>
  </div>
</template>
