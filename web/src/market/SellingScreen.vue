<script setup lang="ts">
// Lists the active team's listings: for sale, sold and expired.
import { type ListingStatus, TeamListingsDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { usePages } from "@/api/queries";
import CardLine from "@/cards/CardLine.vue";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import SaleAmount from "./SaleAmount.vue";

const team = useTeam();

function listOf(status: ListingStatus) {
  const list = usePages(
    TeamListingsDocument,
    () => ({ teamId: team.id, status }),
    (data) => data.team?.listings,
  );
  return list;
}

const lists = [
  { title: "For sale", list: listOf("ACTIVE"), empty: "Nothing. To sell a card, open it in your collection." },
  { title: "Sold", list: listOf("SOLD"), empty: "You have sold nothing yet." },
  { title: "Expired unsold", list: listOf("EXPIRED"), empty: "No listing of yours has expired." },
];
</script>

<template>
  <SectionTabs section="market" />
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section v-for="{ title, list, empty } in lists" :key="title" class="flex flex-col gap-2">
      <h2 class="heading">{{ title }}</h2>
      <PagedList v-slot="{ item }" :of="list" :empty>
        <RouterLink :to="`/listings/${item.id}`" class="row"
          ><CardLine :card="item.card.template" :rarity="item.card.rarity" /><SaleAmount :listing="item"
        /></RouterLink>
      </PagedList>
    </section>
  </div>
</template>
