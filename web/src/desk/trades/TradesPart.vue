<script setup lang="ts">
// Lists the trades that wait for approval, and new teams' lopsided deals.
import { type LeagueFragment, LopsidedDealsDocument, TradesToApproveDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { countOf, formatDayAndTime, formatNumber } from "@/format";
import { describeGoods } from "@/trades/offer";
import PagedList from "@/ui/PagedList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const toApprove = usePages(
  TradesToApproveDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.tradesAwaitingApproval,
);
const lopsided = usePages(
  LopsidedDealsDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.lopsidedDeals,
);
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section class="flex flex-col gap-2">
      <h2 class="heading">Waiting for approval</h2>
      <PagedList
        v-slot="{ item }"
        :of="toApprove"
        :empty="
          league.marketRules.tradesNeedApproval
            ? 'No trade is waiting.'
            : 'Trades here need no approval. “Trades need approval”, in the rules, changes that.'
        "
      >
        <RouterLink :to="`/trades/${item.id}`" class="row">
          <span class="min-w-0 flex-1 wrap-anywhere *:block">
            <span
              ><b>{{ item.fromTeam.name }}</b> gives {{ describeGoods(item.offered) }}</span
            >
            <span
              ><b>{{ item.toTeam.name }}</b> gives {{ describeGoods(item.requested) }}</span
            >
          </span>
          <span class="tag bg-accent">Review</span>
        </RouterLink>
      </PagedList>
    </section>
    <section v-if="league.kind === 'COLLECTING'" class="flex flex-col gap-2">
      <h2 class="heading">Lopsided deals by new teams</h2>
      <p class="note">
        A new team gave far more than it got, with cards counted at their quick-sell price. That may be a second account
        handing over its starting coins, or only a high price for a good card.
      </p>
      <PagedList v-slot="{ item }" :of="lopsided" empty="There have been none.">
        <RouterLink :to="item.listing ? `/listings/${item.listing.id}` : `/trades/${item.tradeOffer?.id}`" class="row">
          <span class="min-w-0 flex-1 wrap-anywhere *:block">
            <span>
              <b>{{ item.team.name }}</b> gave <b>{{ item.otherTeam.name }}</b> a value of
              {{ countOf(item.worthGiven, "coin") }}, and got {{ formatNumber(item.worthReceived) }}.
            </span>
            <span class="text-xs text-muted">
              {{ formatDayAndTime(item.createdAt) }} · it had completed {{ countOf(item.gamesCompleted, "game") }}
            </span>
          </span>
          <span class="tag">{{ item.listing ? "Sale" : "Trade" }}</span>
        </RouterLink>
      </PagedList>
      <p class="note">
        {{
          league.marketRules.gamesRequired
            ? `A team must complete ${countOf(league.marketRules.gamesRequired, "game")} before it can buy, sell or trade.`
            : "A new team can buy, sell and trade at once."
        }}
        “Games before dealing”, in the rules, changes that.
      </p>
    </section>
  </div>
</template>
