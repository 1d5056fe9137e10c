<script setup lang="ts">
// Shows a trade offer, and lets its teams accept, counter or end it.
import { Bot } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import { useRouter } from "vue-router";
import {
  AcceptOfferDocument,
  CancelOfferDocument,
  CounterDocument,
  DeclineOfferDocument,
  OfferDocument,
} from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { useLoad } from "@/api/queries";
import { startDraft } from "@/drafts";
import { timeAgo } from "@/format";
import { useMarkReadWhileShown } from "@/inbox/read";
import { usePageSubject } from "@/league/subject";
import { whileSet } from "@/scope";
import DeckWarning from "@/teams/DeckWarning.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import GoodsPanel from "./GoodsPanel.vue";
import { type SeenOffer, describeGoods, draftName, followOffers, seenBy } from "./offer";
import TermsForm, { type Terms } from "./TermsForm.vue";
import TradeReview from "./TradeReview.vue";

const { id } = defineProps<{ id: string }>();
const viewer = useViewer();
const router = useRouter();
const action = useAction();
const countering = useAction();
const load = useLoad(OfferDocument, () => ({ id }));
const offer = computed(() =>
  load.data?.node?.__typename === "TradeOffer" ? seenBy(load.data.node, viewer.manages) : undefined,
);
/** A franchise team's deck is mended by the trade itself, so it needs no warning. */
const cardsToLose = computed(() => {
  if (offer.value?.own.league.kind !== "COLLECTING") return [];
  return offer.value.gives.cards.filter(({ team }) => team?.id === offer.value?.own.id);
});
/** These are the terms that are being countered, which newer ones must not replace unseen. */
const countered = shallowRef<SeenOffer>();

usePageSubject(() => ({ leagueId: offer.value?.own.league.id, teamId: offer.value?.own.id }));
whileSet(() => (offer.value?.isParty ? offer.value.own.id : undefined), followOffers);
useMarkReadWhileShown(id);

async function accept(): Promise<void> {
  await action.run(AcceptOfferDocument, { input: { offerId: id, version: offer.value?.version ?? 0 } });
  await untilFresh();
}

async function declineOrWithdraw(): Promise<void> {
  await action.run(offer.value?.mustAnswer ? DeclineOfferDocument : CancelOfferDocument, { offerId: id });
  await untilFresh();
}

/** A declined offer cannot be countered, so its terms start a new one. */
async function offerAgain({ own, other, gives, gets }: SeenOffer): Promise<void> {
  viewer.pickedTeamId = own.id;
  startDraft(draftName(own.id, other.id), { gives, gets });
  await router.push({ path: "/trades/new", query: { with: other.id } });
}

async function counter(version: number, terms: Terms): Promise<void> {
  if (!(await countering.run(CounterDocument, { input: { offerId: id, version, ...terms } }))) return;
  await untilFresh();
  countered.value = undefined;
}
</script>

<template>
  <LoadState :of="load" :empty="!offer && 'There is no such offer.'">
    <template v-if="offer">
      <div class="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <h1 class="title min-w-0">
          {{ offer.isParty ? "Trade with" : `Trade between ${offer.own.name} and` }} {{ offer.other.name }}
        </h1>
        <span role="status" class="tag" :class="offer.mustAnswer ? 'bg-accent' : 'bg-surface'">{{ offer.state }}</span>
      </div>
      <figure v-if="offer.answer" aria-label="The computer's answer" class="panel flex items-start gap-3">
        <Bot class="size-8 shrink-0" />
        <blockquote class="min-w-0 self-center wrap-anywhere">{{ offer.answer }}</blockquote>
      </figure>
      <ProblemList :problems="offer.obstacles" />
      <template v-if="countered">
        <TermsForm
          :action="countering"
          :own="offer.own"
          :other="offer.other"
          :start="countered"
          @send="counter(countered.version, $event)"
        />
        <button class="button" @click="countered = undefined">Back to the offer</button>
      </template>
      <template v-else>
        <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
          <GoodsPanel
            :title="`${offer.own.name} gives`"
            :giver-id="offer.own.id"
            :goods="offer.gives"
            :obstacles="offer.obstacles"
          />
          <GoodsPanel
            :title="`${offer.other.name} gives`"
            :giver-id="offer.other.id"
            :goods="offer.gets"
            :obstacles="offer.obstacles"
          />
        </div>
        <template v-if="offer.isParty && offer.isUnfinished">
          <DeckWarning :team-id="offer.own.id" :cards="cardsToLose" />
          <!-- The buttons are keyed, so that new terms close a confirmation of the old ones. -->
          <div :key="offer.version" class="flex gap-2 *:flex-1">
            <ConfirmButton
              v-if="offer.mustAnswer && !offer.obstacles.length"
              label="Accept"
              :question="`${offer.own.name} gives ${describeGoods(offer.gives)}, and gets ${describeGoods(offer.gets)}.`"
              :action
              :run="accept"
              class="primary"
            >
              <DeckWarning :team-id="offer.own.id" :cards="cardsToLose" />
            </ConfirmButton>
            <button v-if="offer.status === 'OPEN'" class="button" @click="countered = offer">
              {{ offer.mustAnswer ? "Counter" : "Change" }}
            </button>
            <ConfirmButton
              :label="offer.mustAnswer ? 'Decline' : 'Withdraw'"
              :question="`This ends the trade, and ${offer.other.name} is told.`"
              :action
              :run="declineOrWithdraw"
              is-dangerous
            />
          </div>
        </template>
        <button
          v-if="offer.isParty && offer.answer && offer.status === 'DECLINED'"
          class="button sm:self-start"
          @click="offerAgain(offer)"
        >
          Change the offer and try again
        </button>
        <TradeReview
          v-if="offer.status === 'AWAITING_APPROVAL' && viewer.isCommissionerOf(offer.own.league.id)"
          :offer
        />
        <p v-if="offer.status === 'OPEN'" class="note">Without an answer, it expires {{ timeAgo(offer.expiresAt) }}.</p>
      </template>
    </template>
  </LoadState>
</template>
