<script setup lang="ts">
// Lays out a game that is in play or over: its field, its tabs and the dock that has its buttons.
import { ChartLine, CircleHelp, Diamond, House, MessageCircle, ScrollText, Table2 } from "@lucide/vue";
import { computed, defineAsyncComponent, ref, watchEffect } from "vue";
import type { GameFragment } from "#graphql";
import NavItem from "@/shell/NavItem.vue";
import { useChat } from "./chat/chat";
import { useSpectatorChat } from "./chat/spectators";
import DecisionDock from "./dock/DecisionDock.vue";
import FinalDock from "./dock/FinalDock.vue";
import type { Feed, GameAddress } from "./feed";
import BaseDiamond from "./field/BaseDiamond.vue";
import DiceTray from "./field/DiceTray.vue";
import LineScore from "./field/LineScore.vue";
import MatchupCards from "./field/MatchupCards.vue";
import NoHitterNotice from "./field/NoHitterNotice.vue";
import RecentPlays from "./field/RecentPlays.vue";
import PlayByPlay from "./PlayByPlay.vue";
import ScoreHeader from "./ScoreHeader.vue";
import { isRoomy, isSideways } from "./layout";
import { type Tab, useTabs } from "./tabs";
import { provideGameView } from "./view";
import WinGraph from "./WinGraph.vue";

const BoxScore = defineAsyncComponent(() => import("./BoxScore.vue"));
const ChatTab = defineAsyncComponent(() => import("./chat/ChatTab.vue"));
const GamePots = defineAsyncComponent(() => import("@/pots/GamePots.vue"));
const GameTutorial = defineAsyncComponent(() => import("@/tutorial/GameTutorial.vue"));
const HelpSheet = defineAsyncComponent(() => import("@/tutorial/HelpSheet.vue"));
const ReplayNotes = defineAsyncComponent(() => import("./review/ReplayNotes.vue"));
const ReviewTab = defineAsyncComponent(() => import("./review/ReviewTab.vue"));

const ICONS = { Review: ChartLine, Field: Diamond, Plays: ScrollText, Box: Table2, Chat: MessageCircle };
const NAV_ITEM =
  "roomy:text-sm roomy:lg:flex-row roomy:xl:text-base short:h-11 short:gap-0 short:*:mr-0 short:*:py-0.5";
/** A result with many achievements scrolls, so as not to cover the tutorial's note. */
const CLEAR_OF_THE_NOTE = "overflow-y-auto *:shrink-0 short:[main:has(aside)>&]:max-h-[calc(100dvh-20.5rem)]";
/** The field and its dock fill the window, while the review is a page that scrolls. */
const LAYOUTS = {
  field: {
    screen: "h-dvh",
    main: "min-h-0 grid-rows-[minmax(0,1fr)_auto_auto] roomy:grid-rows-[auto_auto_minmax(12rem,1fr)] roomy:overflow-y-auto sideways:grid-cols-[minmax(19.5rem,1fr)_minmax(0,1fr)]",
    dock: "z-10 max-h-[70dvh] rounded-t-2xl shadow-[0_-2px_10px_#0002] roomy:shadow-none sideways:max-h-[calc(100dvh-5.6rem)] sideways:overflow-y-auto",
    nav: "static",
  },
  review: {
    screen: "min-h-dvh",
    main: "grid-rows-[auto_1fr_auto_auto] roomy:grid-rows-[auto_auto_1fr]",
    dock: "mx-2 mb-2 rounded-xl border roomy:mx-0 roomy:mb-0",
    nav: "sticky self-start roomy:static",
  },
};

const { address, feed, first } = defineProps<{ address: GameAddress; feed: Feed; first: GameFragment }>();
const view = provideGameView(address, feed, first);
const managersChat = first.viewerSide && first.mode !== "VS_AI" ? useChat(address.id) : undefined;
const spectatorsChat = useSpectatorChat(view);
const { tabs, tab, pick } = useTabs(view, () => !!managersChat || spectatorsChat.isOffered);
const isReview = computed(() => tab.value === "Review");
const layout = computed(() => (isReview.value ? LAYOUTS.review : LAYOUTS.field));
const isHelpOpen = ref(false);

const unreadIn = (tab: Tab): number => (tab === "Chat" ? (managersChat ?? spectatorsChat).unread : 0);

watchEffect(() => {
  const { away, home, score, decision, viewerSide } = view.game;
  const call = viewerSide && decision?.side === viewerSide ? "Your call · " : "";
  document.title = `${call}${away.name} ${score.away}, ${home.name} ${score.home}`;
});
</script>

<template>
  <div class="flex flex-col" :class="layout.screen">
    <ScoreHeader />
    <main
      tabindex="-1"
      class="mx-auto grid w-full max-w-7xl flex-1 grid-cols-1 roomy:grid-cols-[minmax(0,7fr)_minmax(0,6fr)] roomy:gap-x-3 roomy:p-3"
      :class="layout.main"
    >
      <ReviewTab v-if="isReview" />
      <section
        v-else
        v-show="isRoomy || tab === 'Field'"
        aria-label="Field"
        tabindex="0"
        class="relative flex flex-col gap-2 overflow-y-auto p-2 -outline-offset-2 *:shrink-0 roomy:row-span-3 roomy:gap-3 roomy:p-1 short:gap-1 short:p-1 sideways:row-span-3"
      >
        <!-- On a phone it takes the height that the cards, a note and the fullest dock leave. -->
        <div
          class="grid h-35 grid-cols-[5fr_6fr] overflow-hidden rounded-xl bg-plate roomy:h-[clamp(10rem,27dvh,14rem)] short:h-[clamp(5rem,100dvh-31rem,9rem)] short:grid-cols-[minmax(0,1fr)_minmax(11.5rem,1fr)] sideways:h-[clamp(5rem,100dvh-14rem,10rem)]"
        >
          <BaseDiamond />
          <DiceTray />
        </div>
        <ReplayNotes v-if="view.page?.review" />
        <MatchupCards>
          <GameTutorial v-if="view.own" />
          <NoHitterNotice />
        </MatchupCards>
        <LineScore />
        <GamePots v-if="view.game.pots.length && !view.own" :game="view.game" />
        <RecentPlays v-if="!isRoomy && !isSideways" />
        <WinGraph v-if="!isRoomy" />
      </section>
      <section
        v-if="tab !== 'Field' && !isReview"
        :key="tab"
        :aria-label="tab"
        tabindex="0"
        class="relative flex flex-col gap-2 overflow-y-auto p-2 -outline-offset-2 *:shrink-0 roomy:col-start-2 roomy:row-start-3 roomy:px-0 sideways:row-span-3"
      >
        <template v-if="tab === 'Plays'">
          <WinGraph />
          <PlayByPlay />
        </template>
        <BoxScore v-else-if="tab === 'Box'" />
        <ChatTab v-else :managers="managersChat" :spectators="spectatorsChat" />
      </section>
      <div v-if="isSideways && !isReview" class="overflow-hidden mask-b-from-[calc(100%-1rem)]">
        <RecentPlays class="m-1 ml-0" />
      </div>
      <component
        :is="view.isOver ? FinalDock : DecisionDock"
        class="relative flex flex-col gap-1.5 border-line bg-surface px-2 pt-1 pb-1.5 roomy:col-start-2 roomy:row-start-1 roomy:mt-1 roomy:rounded-xl roomy:border roomy:p-3 short:gap-1 short:px-1.5 short:pb-1"
        :class="[layout.dock, { [CLEAR_OF_THE_NOTE]: view.isOver && !isSideways }]"
      />
      <nav
        aria-label="Game"
        class="bottom-nav roomy:col-start-2 roomy:row-start-2 roomy:border-0 roomy:bg-transparent"
        :class="layout.nav"
      >
        <RouterLink v-if="!isRoomy" to="/" class="flex-1"
          ><NavItem :icon="House" label="Home" :class="NAV_ITEM"
        /></RouterLink>
        <button
          v-for="name in tabs"
          :key="name"
          class="group flex-1"
          :aria-current="name === tab || undefined"
          @click="pick(name)"
        >
          <NavItem :icon="ICONS[name]" :label="name" :badge="unreadIn(name)" :class="NAV_ITEM" />
        </button>
        <button class="flex-1" aria-haspopup="dialog" @click="isHelpOpen = true">
          <NavItem :icon="CircleHelp" label="Help" :class="NAV_ITEM" />
        </button>
      </nav>
    </main>
    <HelpSheet v-if="isHelpOpen" @close="isHelpOpen = false" />
  </div>
</template>
