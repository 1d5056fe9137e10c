<script setup lang="ts">
// Lists the active team's coins in and out, and the cards that it has bought.
import { ref } from "vue";
import { RouterLink } from "vue-router";
import { LedgerDocument, PurchasesDocument } from "#graphql";
import { useTeam, useViewer } from "@/account/viewer";
import { usePages } from "@/api/queries";
import CardLine from "@/cards/CardLine.vue";
import { countOf, formatDay, formatDayAndTime, formatNumber } from "@/format";
import { pageOfId } from "@/pages";
import CoinAmount from "@/ui/CoinAmount.vue";
import { choices } from "@/ui/fields";
import PagedList from "@/ui/PagedList.vue";
import RadioRow from "@/ui/RadioRow.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import { rememberForBack } from "@/visit";
import { describeEntry } from "./entries";

const LISTS = choices<"coins" | "purchases">({ coins: "Coins in and out", purchases: "Cards bought" });

const team = useTeam();
const viewer = useViewer();
const shown = rememberForBack("list", ref<"coins" | "purchases">("coins"));
const entries = usePages(
  LedgerDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.ledger,
);
const purchases = usePages(
  PurchasesDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.purchases,
);
// The balance must agree with the entries, and not all of those bring news.
viewer.load.reload();
</script>

<template>
  <SectionTabs section="market" />
  <div class="flex w-full max-w-2xl flex-col gap-3">
    <h2 class="heading">{{ team.name }} has {{ countOf(viewer.team?.coins ?? 0, "coin") }}</h2>
    <RadioRow v-model="shown" label="Show" :options="LISTS" />
    <PagedList v-if="shown === 'coins'" v-slot="{ item }" :of="entries" empty="No coins have come or gone yet.">
      <component :is="pageOfId(item.subjectId) ? RouterLink : 'div'" :to="pageOfId(item.subjectId)" class="row">
        <span class="min-w-0 flex-1 wrap-anywhere *:block">
          <span>{{ describeEntry(item) }}</span>
          <span class="text-xs text-muted">{{ formatDayAndTime(item.createdAt) }}</span>
        </span>
        <b class="tabular-nums" :class="item.amount < 0 ? 'text-bad' : 'text-good'">
          {{ item.amount < 0 ? "−" : "+" }}{{ formatNumber(Math.abs(item.amount)) }}<span class="sr-only"> coins</span>
        </b>
      </component>
    </PagedList>
    <PagedList v-else v-slot="{ item }" :of="purchases" :empty="`${team.name} has bought no card on the market yet.`">
      <RouterLink :to="`/listings/${item.id}`" class="row">
        <CardLine :card="item.card.template" :rarity="item.card.rarity" />
        <span class="flex shrink-0 flex-col items-end">
          <CoinAmount :coins="item.price" />
          <span v-if="item.closedAt" class="text-xs text-muted">{{ formatDay(item.closedAt) }}</span>
        </span>
      </RouterLink>
    </PagedList>
  </div>
</template>
