<script setup lang="ts">
import { computed, shallowRef } from "vue";
import {
  AcceptOfferDocument,
  CancelOfferDocument,
  CounterDocument,
  DeclineOfferDocument,
  OfferDocument,
} from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import CardLink from "@/cards/CardLink.vue";
import { ago } from "@/format";
import { useReadOnSight } from "@/inbox/read";
import { whileSet } from "@/scope";
import CoinAmount from "@/ui/CoinAmount.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import { describe, onOffers, seenBy } from "./offer";
import TermsForm, { type Terms } from "./TermsForm.vue";

const { id } = defineProps<{ id: string }>();
const [viewer, action, countering] = [useViewer(), useAction(), useAction()];
const load = useLoad(OfferDocument, () => ({ id }));
const offer = computed(() =>
  load.data?.node?.__typename === "TradeOffer" ? seenBy(load.data.node, viewer.manages) : undefined,
);
/** The terms that are being countered, which newer ones must not replace unseen. */
const countered = shallowRef<typeof offer.value>();

whileSet(
  () => offer.value?.own.id,
  (teamId) => onOffers(teamId, settle),
);
useReadOnSight(id);

async function settle(done?: Promise<unknown>): Promise<void> {
  await done;
  await Promise.all([load.reload(), viewer.load.reload()]);
}

const accept = () =>
  settle(action.run(AcceptOfferDocument, { input: { offerId: id, version: offer.value?.version ?? 0 } }));
const end = () =>
  settle(action.run(offer.value?.mustAnswer ? DeclineOfferDocument : CancelOfferDocument, { offerId: id }));

async function counter(version: number, terms: Terms): Promise<void> {
  if (!(await countering.run(CounterDocument, { input: { offerId: id, version, ...terms } }))) return;
  await load.reload();
  countered.value = undefined;
}
</script>

<template>
  <LoadState :of="load" :empty="!offer && 'There is no such offer.'">
    <template v-if="offer">
      <div class="flex items-center justify-between gap-3">
        <h1 class="title min-w-0">Trade with {{ offer.other.name }}</h1>
        <span role="status" class="tag" :class="offer.mustAnswer ? 'bg-accent' : 'bg-white'">{{ offer.state }}</span>
      </div>
      <template v-if="countered">
        <TermsForm
          :action="countering"
          :own-id="offer.own.id"
          :other-id="offer.other.id"
          :start="countered"
          @send="counter(countered.version, $event)"
        />
        <button class="button" @click="countered = undefined">Back to the offer</button>
      </template>
      <template v-else>
        <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
          <section
            v-for="(goods, title) in { 'You give': offer.gives, 'You get': offer.gets }"
            :key="title"
            class="panel flex flex-col gap-3 p-3"
          >
            <div class="flex items-center justify-between">
              <h2 class="heading">{{ title }}</h2>
              <CoinAmount v-if="goods.coins" :coins="goods.coins" class="text-lg" />
            </div>
            <ul v-if="goods.cards.length" class="card-grid">
              <li v-for="card in goods.cards" :key="card.id" class="min-w-0"><CardLink :card /></li>
            </ul>
            <p v-else class="note">No cards.</p>
          </section>
        </div>
        <!-- Keyed, so that new terms close a confirmation of the old ones. -->
        <div
          v-if="offer.status === 'OPEN' || offer.status === 'AWAITING_APPROVAL'"
          :key="offer.version"
          class="flex gap-2 *:flex-1"
        >
          <ConfirmButton
            v-if="offer.mustAnswer"
            label="Accept"
            :question="`You give ${describe(offer.gives)}, and get ${describe(offer.gets)}.`"
            :action
            :run="accept"
            class="primary"
          />
          <button v-if="offer.status === 'OPEN'" class="button" @click="countered = offer">
            {{ offer.mustAnswer ? "Counter" : "Change" }}
          </button>
          <ConfirmButton
            :label="offer.mustAnswer ? 'Decline' : 'Withdraw'"
            question="This ends the offer."
            :action
            :run="end"
            is-dangerous
          />
        </div>
        <p v-if="offer.status === 'OPEN'" class="note">It lapses {{ ago(offer.expiresAt) }}.</p>
      </template>
    </template>
  </LoadState>
</template>
