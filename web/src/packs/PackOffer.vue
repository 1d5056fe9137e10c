<script setup lang="ts">
// Shows a kind of pack that is for sale, with its odds and its price.
import type { PackOfferFragment } from "#graphql";
import { RARITIES } from "@/cards/printed";
import { enumLabel } from "@/format";
import CoinAmount from "@/ui/CoinAmount.vue";
import PackWrapper from "./PackWrapper.vue";

defineProps<{ offer: PackOfferFragment; isBusy: boolean }>();
defineEmits<{ buy: [] }>();
</script>

<template>
  <section :aria-label="`${enumLabel(offer.kind)} pack`" class="panel flex flex-col gap-3">
    <div class="flex items-center gap-4">
      <PackWrapper
        :label="enumLabel(offer.kind)"
        :is-premium="offer.kind === 'PREMIUM'"
        class="aspect-5/7 w-24 shrink-0 -rotate-3 md:w-36"
      />
      <div class="flex min-w-0 flex-1 flex-col gap-2">
        <h2 class="heading">{{ enumLabel(offer.kind) }} · {{ offer.cards }} cards</h2>
        <p class="text-xs text-muted">The chances for each card:</p>
        <dl class="-mt-2 grid grid-cols-[1fr_auto] text-sm tabular-nums">
          <template v-for="{ rarity, chance } in offer.odds" :key="rarity">
            <dt class="tinted font-semibold" :style="{ '--tint': RARITIES[rarity].color }">
              {{ RARITIES[rarity].name }}
            </dt>
            <dd class="text-right">{{ +(chance * 100).toFixed(1) }}%</dd>
          </template>
        </dl>
      </div>
    </div>
    <button class="button primary" :aria-disabled="isBusy" @click="$emit('buy')">
      Buy and open <CoinAmount :coins="offer.price" />
    </button>
    <slot />
  </section>
</template>
