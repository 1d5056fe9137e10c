<script setup lang="ts">
// Puts the header and the main navigation round a screen.
import { ArrowLeftRight, Bell, Coins, Diamond, Layers, Store, Trophy, UserRound, Users } from "@lucide/vue";
import { type Component, computed, useTemplateRef } from "vue";
import { useRoute } from "vue-router";
import { entryQuery } from "@/account/entry";
import { useViewer } from "@/account/viewer";
import { formatNumber } from "@/format";
import { useSite } from "@/league/store";
import type { Section } from "@/screens";
import ConnectionLight from "./ConnectionLight.vue";
import { type Tabs, useNavigation } from "./navigation";
import NavItem from "./NavItem.vue";

interface Entry {
  section: Section;
  to: string;
  label: string;
  icon: Component;
}

const route = useRoute();
const site = useSite();
const viewer = useViewer();
const main = useTemplateRef("main");
const { isFranchise, tabs } = useNavigation();

const firstOf = (section: Tabs): string => Object.keys(section)[0] ?? "/";
const entries = computed<Entry[]>(() => {
  const cards = isFranchise.value ? { label: "Roster", icon: Users } : { label: "Cards", icon: Layers };
  const market = isFranchise.value ? { label: "Moves", icon: ArrowLeftRight } : { label: "Market", icon: Store };
  return [
    { section: "play", to: "/", label: "Play", icon: Diamond },
    { section: "league", to: firstOf(tabs.value.league), label: "League", icon: Trophy },
    { section: "cards", to: firstOf(tabs.value.cards), ...cards },
    { section: "market", to: firstOf(tabs.value.market), ...market },
    { section: "inbox", to: "/inbox", label: "Inbox", icon: Bell },
  ];
});
</script>

<template>
  <header class="sticky top-0 z-20 bg-brand text-white [@media(max-height:32rem)]:relative">
    <button class="button accent fixed -top-20 left-2 z-30 focus:top-2" @click="main?.focus()">Skip to the page</button>
    <div class="mx-auto flex h-14 max-w-[90rem] items-center gap-2 px-3">
      <RouterLink to="/" class="flex min-h-11 min-w-11 items-center gap-2">
        <img :src="site.pageLeague?.theme.logoUrl ?? '/favicon.svg'" alt="" class="size-8 shrink-0 object-contain" />
        <span class="min-w-0 *:block *:truncate">
          <span class="title text-2xl">{{ site.pageLeague?.name }}</span>
          <span v-if="site.pageTeam" class="text-xs font-semibold">{{ site.pageTeam.name }}</span>
        </span>
      </RouterLink>
      <nav aria-label="Main" class="bottom-nav md:static md:ml-4 md:border-0 md:bg-transparent md:pb-0 md:text-white">
        <RouterLink
          v-for="{ section, to, label, icon } in entries"
          :key="section"
          :to
          :aria-current="route.meta.section === section ? 'page' : undefined"
          class="group flex-1"
        >
          <NavItem
            :icon
            :label
            :badge="section === 'inbox' ? viewer.user?.unread.totalCount : 0"
            class="md:flex-row md:gap-0 md:px-2 md:text-base"
          />
        </RouterLink>
      </nav>
      <ConnectionLight class="ml-auto" />
      <RouterLink v-if="viewer.user" to="/profile" class="button plain shrink-0 gap-3">
        <span v-if="site.pageTeam" class="flex items-center gap-1 tabular-nums">
          <Coins class="size-4 text-accent" />{{ formatNumber(site.pageTeam.coins ?? 0)
          }}<span class="sr-only"> coins.</span>
        </span>
        <UserRound class="size-8 rounded-full bg-white/15 p-1.5" /><span class="sr-only">Profile</span>
      </RouterLink>
      <RouterLink v-else :to="{ path: '/sign-in', query: entryQuery(route) }" class="button accent shrink-0"
        >Sign in</RouterLink
      >
    </div>
  </header>
  <main
    ref="main"
    tabindex="-1"
    class="mx-auto flex flex-col gap-4 px-3 pt-4 pb-24 md:pt-6"
    :class="route.meta.isWide ? 'max-w-[90rem]' : 'max-w-6xl'"
  >
    <slot />
  </main>
</template>
