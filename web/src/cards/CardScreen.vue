<script setup lang="ts">
// Shows one copy of a card, with its career and the ways to sell it.
import { computed } from "vue";
import { CardDetailDocument, type CardOrigin } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { inningsPitched, timeAgo } from "@/format";
import { usePageSubject } from "@/league/subject";
import SellForm from "@/market/SellForm.vue";
import { usePlayerPath } from "@/site/shown-league";
import CoinAmount from "@/ui/CoinAmount.vue";
import LoadState from "@/ui/LoadState.vue";
import CardDetailLayout from "./CardDetailLayout.vue";

const ORIGINS: Record<CardOrigin, string> = {
  STARTER_PACK: "It came in a starter pack.",
  PACK: "It came in a pack.",
  CRAFT: "It was crafted.",
  IMPORT: "It came from the league's spreadsheet of rosters.",
  SIGNING: "He was drafted, claimed or signed.",
  UPSTREAM: "It came from the league's own service.",
};

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const pathOfPlayer = usePlayerPath();
const load = useLoad(CardDetailDocument, () => ({ id }));
const card = computed(() => load.data?.card);
const isInFranchise = computed(() => card.value?.origin === "SIGNING" || card.value?.team?.league.kind === "FRANCHISE");

usePageSubject(() => ({ leagueId: card.value?.team?.league.id, teamId: card.value?.team?.id }));

const career = computed(() => {
  if (!card.value) return {};
  const line = card.value.career;
  if (card.value.template.pitcher) {
    return {
      G: line.games,
      IP: inningsPitched(line.outsPitched),
      W: line.wins,
      L: line.losses,
      SV: line.saves,
      ER: line.earnedRuns,
      SO: line.strikeoutsThrown,
    };
  }
  return {
    G: line.games,
    AB: line.atBats,
    H: line.hits,
    HR: line.homeRuns,
    RBI: line.runsBattedIn,
    SB: line.stolenBases,
  };
});
</script>

<template>
  <LoadState :of="load" :empty="!card && 'There is no such card.'">
    <CardDetailLayout v-if="card" :card :league-id="card.team?.league.id" :is-never-sold="isInFranchise">
      <RouterLink v-if="card.listing" :to="`/listings/${card.listing.id}`" class="button accent"
        >For sale at <CoinAmount :coins="card.listing.price"
      /></RouterLink>
      <RouterLink v-else-if="card.team && isInFranchise" :to="`/rosters/${card.team.id}`" class="button wrap-anywhere"
        >Roster of {{ card.team.name }}</RouterLink
      >
      <template v-else-if="card.team && viewer.manages(card.team.id)">
        <SellForm v-if="card.isTradeable" :card :team="card.team" :league-id="card.team.league.id" />
        <p v-else class="panel note">
          {{
            card.origin === "UPSTREAM"
              ? "The league's own service keeps this roster, so the card cannot be sold or traded here."
              : "Starter cards, and cards crafted from them, cannot be sold or traded. That way you can always field a team."
          }}
        </p>
      </template>
      <section class="panel">
        <h2 class="heading">This copy's career</h2>
        <table class="stats [&_th:first-child]:text-center">
          <thead>
            <tr>
              <th v-for="(_, name) in career" :key="name" scope="col">{{ name }}</th>
            </tr>
          </thead>
          <tbody>
            <tr>
              <td v-for="(figure, name) in career" :key="name">{{ figure }}</td>
            </tr>
          </tbody>
        </table>
        <p v-if="card.team" class="note">
          Joined <RouterLink :to="`/teams/${card.team.id}`" class="link">{{ card.team.name }}</RouterLink>
          {{ timeAgo(card.acquiredAt) }}.
        </p>
        <p v-else-if="isInFranchise" class="note">His team has let him go since.</p>
        <p v-else class="note">No team has this copy any more. It was crafted, quick-sold or taken off a roster.</p>
        <p class="note">{{ ORIGINS[card.origin] }}</p>
        <RouterLink :to="pathOfPlayer(card.id)" class="link">His stats and games</RouterLink>
      </section>
    </CardDetailLayout>
  </LoadState>
</template>
