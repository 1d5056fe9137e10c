<script setup lang="ts">
// Lists one side's costliest choices beside the better option, each as a link into the replay.
import { Check, CirclePlay, X } from "@lucide/vue";
import { computed } from "vue";
import type { GameReviewFragment, Side } from "#graphql";
import { sideKey } from "../record";
import SideHeading from "../SideHeading.vue";
import { useGameView } from "../view";
import { useReplayLink } from "./replay-link";
import { halfInning, points } from "./words";

const { review, side } = defineProps<{ review: GameReviewFragment; side: Side }>();
const view = useGameView();
const replayLink = useReplayLink();
const choices = computed(() => review.costlyChoices.filter((choice) => choice.side === side));
</script>

<template>
  <section :aria-label="`Choices by ${view.game[sideKey(side)].name}`" class="panel flex flex-col gap-1 p-3 roomy:p-4">
    <SideHeading :side="sideKey(side)" />
    <p class="note">
      Their decisions gave up <b class="text-ink">{{ points(review[`${sideKey(side)}Cost`]) }} points</b> in all,
      against the best option each time.
      {{ choices.length ? "The costliest:" : "No one choice cost as much as half a point." }}
    </p>
    <ol v-if="choices.length" class="-mx-2 mt-1 -mb-2">
      <li v-for="choice in choices" :key="choice.sequence" class="border-t border-line">
        <RouterLink :to="replayLink(choice.sequence)" class="row px-2">
          <span class="grid min-w-0 flex-1 gap-x-4 text-sm wrap-anywhere sm:grid-cols-2">
            <span class="col-span-full text-xs text-muted"
              >{{ halfInning(choice) }}{{ choice.isByManager ? "" : " · made by the computer" }}</span
            >
            <span class="flex gap-1"
              ><X class="mt-0.5 size-4 shrink-0 text-bad" /><span
                >Chose: <b>{{ choice.chosen }}</b></span
              ></span
            >
            <span class="flex gap-1"
              ><Check class="mt-0.5 size-4 shrink-0 text-good" /><span
                >Better: <b>{{ choice.better }}</b></span
              ></span
            >
          </span>
          <span class="font-display text-xl text-bad tabular-nums">−{{ points(choice.cost) }}</span>
          <CirclePlay class="size-5 shrink-0 text-brand-ink" />
        </RouterLink>
      </li>
    </ol>
  </section>
</template>
