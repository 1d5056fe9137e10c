<script setup lang="ts">
// Lists the offers that the active team has made and received.
import { Plus } from "@lucide/vue";
import { OffersDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages, withNodes } from "@/api/queries";
import { useLeague } from "@/league/store";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import { describeGoods, followOffers, seenBy } from "./offer";
import TradeDeadline from "./TradeDeadline.vue";

const team = useTeam();
const league = useLeague();
const offers = usePages(
  OffersDocument,
  () => ({ teamId: team.id }),
  (data) => withNodes(data.team?.tradeOffers, (nodes) => nodes.map((offer) => seenBy(offer, (id) => id === team.id))),
);
followOffers(team.id);
</script>

<template>
  <SectionTabs section="market" />
  <TradeDeadline :league>
    <RouterLink to="/trades/new" class="button primary sm:self-start"
      ><Plus class="size-5" />Propose a trade</RouterLink
    >
  </TradeDeadline>
  <PagedList v-slot="{ item }" :of="offers" empty="You have not made or received an offer yet.">
    <RouterLink :to="`/trades/${item.id}`" class="row">
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.other.name }}</b>
        <span class="note">You give {{ describeGoods(item.gives) }}</span>
        <span class="note">You get {{ describeGoods(item.gets) }}</span>
        <span v-if="item.obstacles.length" class="text-sm text-bad"
          >{{ league.kind === "FRANCHISE" ? "A player or pick" : "A card" }} is not available</span
        >
      </span>
      <span class="tag" :class="{ 'bg-accent': item.mustAnswer }">{{ item.state }}</span>
    </RouterLink>
  </PagedList>
</template>
