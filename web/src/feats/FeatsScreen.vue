<script setup lang="ts">
// Shows a team's feats week by week, and what each hand pays.
import { FeatWeeksDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages } from "@/api/queries";
import { enumLabel, formatCalendarDate } from "@/format";
import { useLeague } from "@/league/store";
import CoinAmount from "@/ui/CoinAmount.vue";
import PagedList from "@/ui/PagedList.vue";
import { FEATS, HANDS } from "./names";
import ThisWeek from "./ThisWeek.vue";
import WeekRow from "./WeekRow.vue";

const team = useTeam();
const league = useLeague();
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
      <h2 class="heading">Your weeks</h2>
      <PagedList v-slot="{ item }" :of="weeks" empty="Your weeks appear here once you have done a feat.">
        <div class="flex flex-col gap-2 p-3">
          <p class="flex justify-between gap-2 text-sm">
            <span
              ><b>Week of {{ formatCalendarDate(item.id) }}</b> ·
              {{ item.hand ? enumLabel(item.hand) : "No winning hand" }}</span
            >
            <CoinAmount v-if="item.coins" :coins="item.coins" />
          </p>
          <WeekRow :week="item" />
        </div>
      </PagedList>
    </div>
    <section class="panel flex flex-col gap-3">
      <h2 class="heading">How it pays</h2>
      <p class="note">
        Do one of these five feats each day. If you do several, choose which one counts before the day ends. On Monday
        the week's feats are scored like a poker hand, and you are paid for the best one below.
      </p>
      <ol class="flex flex-col gap-1">
        <li v-for="{ name, icon } in FEATS" :key="name" class="flex items-center gap-2">
          <component :is="icon" class="size-5" />{{ name }}
        </li>
      </ol>
      <dl class="grid grid-cols-[1fr_auto] gap-y-1 border-t border-line pt-3">
        <template v-for="{ hand, coins } in league.handPay" :key="hand">
          <dt>
            <b>{{ enumLabel(hand) }}</b><span class="note block">{{ HANDS[hand] }}</span>
          </dt>
          <dd class="text-right"><CoinAmount :coins /></dd>
        </template>
      </dl>
    </section>
  </div>
</template>
