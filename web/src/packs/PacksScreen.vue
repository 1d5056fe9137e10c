<script setup lang="ts">
import { shallowRef } from "vue";
import {
  BuyPackDocument,
  type CardFragment,
  OpenPackDocument,
  type PackKind,
  type PackOrigin,
  PackShopDocument,
  SealedPacksDocument,
} from "#graphql";
import { onNews, useTeam, useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad, usePages } from "@/api/queries";
import { RARITIES } from "@/cards/printed";
import { words } from "@/format";
import { useLeague } from "@/league/store";
import { useTutorial } from "@/tutorial/store";
import TutorialNote from "@/tutorial/TutorialNote.vue";
import CoinAmount from "@/ui/CoinAmount.vue";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import PackOpening from "./PackOpening.vue";
import PackWrapper from "./PackWrapper.vue";

const ORIGINS: Record<PackOrigin, string> = {
  PURCHASE: "Bought",
  LEVEL_UP: "For a new level",
  GRANT: "From the league",
};

const [team, league, viewer, action] = [useTeam(), useLeague(), useViewer(), useAction()];
const shop = useLoad(PackShopDocument, () => ({ league: league.slug }));
const sealed = usePages(
  SealedPacksDocument,
  () => ({ teamId: team.id }),
  (data) => data.team?.packs,
);
const tutorial = useTutorial();
const opened = shallowRef<CardFragment[] | null>();
onNews(sealed.reload);

async function open(packId: string): Promise<void> {
  if (action.isBusy) return;
  opened.value = (await action.run(OpenPackDocument, { packId }))?.cards;
  if (opened.value) tutorial.did("PACK_OPENED");
  sealed.reload();
}

async function buy(kind: PackKind): Promise<void> {
  const bought = await action.run(BuyPackDocument, { input: action.once({ teamId: team.id, kind }) });
  viewer.load.reload();
  if (bought?.pack) await open(bought.pack.id);
}
</script>

<template>
  <SectionTabs section="cards" />
  <TutorialNote v-if="shop.data?.league?.packOffers.length" :triggers="['AT_PACKS']" />
  <ProblemList :problems="action.problems" />
  <LoadState :of="shop" :empty="!shop.data?.league?.packOffers.length && 'This league sells no packs.'">
    <div class="grid gap-3 md:grid-cols-2">
      <section
        v-for="{ kind, price, cards, odds } in shop.data?.league?.packOffers"
        :key="kind"
        :aria-label="`${words(kind)} pack`"
        class="panel flex items-center gap-4"
      >
        <PackWrapper
          :label="words(kind)"
          :is-premium="kind === 'PREMIUM'"
          class="aspect-5/7 w-28 shrink-0 -rotate-3 md:w-36"
        />
        <div class="flex min-w-0 flex-1 flex-col gap-2">
          <h2 class="heading">{{ words(kind) }} · {{ cards }} cards</h2>
          <dl class="grid grid-cols-[1fr_auto] text-sm tabular-nums">
            <template v-for="{ rarity, chance } in odds" :key="rarity">
              <dt class="font-semibold" :style="{ color: RARITIES[rarity].color }">{{ RARITIES[rarity].name }}</dt>
              <dd class="text-right">{{ +(chance * 100).toFixed(1) }}%</dd>
            </template>
          </dl>
          <button class="button primary" :aria-disabled="action.isBusy" @click="buy(kind)">
            Buy and open <CoinAmount :coins="price" />
          </button>
        </div>
      </section>
    </div>
  </LoadState>
  <h2 class="heading">Your sealed packs</h2>
  <PagedList v-slot="{ item }" :of="sealed" empty="You have none. Each new level earns one.">
    <div class="row">
      <p class="flex-1">
        <b>{{ words(item.kind) }} pack</b><span class="note block">{{ ORIGINS[item.origin] }}</span>
      </p>
      <button class="button accent" :aria-disabled="action.isBusy" @click="open(item.id)">Open</button>
    </div>
  </PagedList>
  <PackOpening v-if="opened" :cards="opened" @close="opened = undefined" />
</template>
