<script setup lang="ts">
import { FeatWeeksDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages } from "@/api/queries";
import { date, words } from "@/format";
import { useLeague } from "@/league/store";
import CoinAmount from "@/ui/CoinAmount.vue";
import PagedList from "@/ui/PagedList.vue";
import { FEATS, HANDS } from "./names";
import ThisWeek from "./ThisWeek.vue";
import WeekRow from "./WeekRow.vue";

const [team, league] = [useTeam(), useLeague()];
const weeks = usePages(
  FeatWeeksDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.featWeeks,
);
</script>

<template>
  <h1 class="title">Feats</h1>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <div class="flex flex-col gap-4">
      <ThisWeek />
      <h2 class="heading">Every week</h2>
      <PagedList v-slot="{ item }" :of="weeks" empty="Your first feat starts a week.">
        <div class="flex flex-col gap-2 p-3">
          <p class="flex justify-between gap-2 text-sm">
            <span
              ><b>{{ date(item.id) }}</b> · {{ item.hand ? words(item.hand) : "No hand" }}</span
            >
            <CoinAmount v-if="item.coins" :coins="item.coins" />
          </p>
          <WeekRow :week="item" />
        </div>
      </PagedList>
    </div>
    <section class="panel flex flex-col gap-3">
      <h2 class="heading">How it pays</h2>
      <p class="note">One feat counts each day. If you do several, choose which before the day ends.</p>
      <ol class="flex flex-col gap-1">
        <li v-for="{ name, icon } in FEATS" :key="name" class="flex items-center gap-2">
          <component :is="icon" class="size-5" />{{ name }}
        </li>
      </ol>
      <dl class="grid grid-cols-[1fr_auto] gap-y-1 border-t border-line pt-3">
        <template v-for="{ hand, coins } in league.handPay" :key="hand">
          <dt>
            <b>{{ words(hand) }}</b><span class="note block">{{ HANDS[hand] }}</span>
          </dt>
          <dd class="text-right"><CoinAmount :coins /></dd>
        </template>
      </dl>
    </section>
  </div>
</template>
