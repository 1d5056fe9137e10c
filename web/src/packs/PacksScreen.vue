<script setup lang="ts">
// Sells packs, and opens those that the team has.
import { computed, ref, shallowRef } from "vue";
import {
  BuyPackDocument,
  type CardFragment,
  OpenPackDocument,
  type PackFragment,
  type PackOfferFragment,
  type PackOrigin,
  PackShopDocument,
  SealedPacksDocument,
} from "#graphql";
import { useTeam } from "@/account/viewer";
import { useAction } from "@/api/action";
import { type Pages, useLoad, usePages } from "@/api/queries";
import { enumLabel } from "@/format";
import { useLeague } from "@/league/store";
import { hasId } from "@/lists";
import PayingTeam from "@/teams/PayingTeam.vue";
import { useTutorial } from "@/tutorial/store";
import TutorialNote from "@/tutorial/TutorialNote.vue";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import PackOffer from "./PackOffer.vue";
import PackOpening from "./PackOpening.vue";
import { useUnseenPacks } from "./unseen";

const ORIGINS: Record<PackOrigin, string> = {
  PURCHASE: "Bought",
  LEVEL_UP: "For reaching a new level",
  GRANT: "Given by a commissioner",
};
const NOTHING_IS_LOST = { message: "If the pack was paid for, it waits under “Packs to open”." };

const team = useTeam();
const league = useLeague();
const tutorial = useTutorial();
const action = useAction();
const unseen = useUnseenPacks(team.id);
const shop = useLoad(PackShopDocument, () => ({ league: league.slug }));
const sealed = usePages(
  SealedPacksDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.packs,
);
const opened = shallowRef<CardFragment[] | null>();
/** This is the kind or the id of the pack whose button was last pressed. A failure is shown beside it. */
const pressed = ref<string>();

const toOpen = computed<Pages<PackFragment>>(() => {
  const unlisted = unseen.packs.value.filter(({ id }) => !hasId(sealed.items, id));
  return { ...sealed, items: [...unlisted, ...sealed.items], total: unlisted.length + sealed.total };
});
/** Only the server's own refusals have a code. */
const isUnanswered = computed(() => action.problems.some(({ code }) => !code));

async function open(pack: PackFragment): Promise<void> {
  unseen.keep(pack);
  const result = await action.run(OpenPackDocument, { packId: pack.id });
  opened.value = result?.cards;
  if (!isUnanswered.value) unseen.forget(pack.id);
  if (opened.value) tutorial.completeOn("PACK_OPENED");
}

async function openWaiting(pack: PackFragment): Promise<void> {
  if (action.isBusy) return;
  pressed.value = pack.id;
  await open(pack);
}

async function buy({ kind, price }: PackOfferFragment): Promise<void> {
  if (action.isBusy) return;
  pressed.value = kind;
  const input = action.withIdempotencyKey({ teamId: team.id, kind, confirmedPrice: price });
  const bought = await action.run(BuyPackDocument, { input });
  if (bought?.pack) await open(bought.pack);
}
</script>

<template>
  <SectionTabs section="cards" />
  <TutorialNote v-if="shop.data?.league?.packOffers.length" :triggers="['AT_PACKS']" />
  <LoadState :of="shop" :empty="!shop.data?.league?.packOffers.length && 'This league sells no packs.'">
    <PayingTeam :team-id="team.id" />
    <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
      <PackOffer
        v-for="offer in shop.data?.league?.packOffers"
        :key="offer.kind"
        :offer
        :is-busy="action.isBusy"
        @buy="buy(offer)"
      >
        <ProblemList
          v-if="pressed === offer.kind"
          :problems="isUnanswered ? [...action.problems, NOTHING_IS_LOST] : action.problems"
        />
      </PackOffer>
    </div>
  </LoadState>
  <h2 class="heading">Packs to open</h2>
  <PagedList v-slot="{ item }" :of="toOpen" empty="You have none. Each new level earns one.">
    <div class="row flex-wrap">
      <p class="flex-1">
        <b>{{ enumLabel(item.kind) }} pack</b><span class="note block">{{ ORIGINS[item.origin] }}</span>
      </p>
      <button class="button accent" :aria-disabled="action.isBusy" @click="openWaiting(item)">Open</button>
      <div v-if="pressed === item.id && action.problems.length" class="w-full">
        <ProblemList :problems="action.problems" />
      </div>
    </div>
  </PagedList>
  <PackOpening v-if="opened" :cards="opened" @close="opened = undefined" />
</template>
