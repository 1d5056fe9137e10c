<script setup lang="ts">
// Explains a card's icons, and lists its ratings for misplays and its scouting.
import { computed } from "vue";
import { CardExtrasDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import HelpLink from "@/tutorial/HelpLink.vue";
import { POSITIONS } from "./printed";
import ScoutingReport from "./ScoutingReport.vue";

const { cardId } = defineProps<{ cardId: string }>();
const load = useLoad(CardExtrasDocument, () => ({ id: cardId }));
const template = computed(() => load.data?.card?.template);

const ratings = computed(() => {
  if (!template.value) return [];
  const { errors, hitByPitch, wildPitch, balk, passedBall } = template.value.misplays;
  const all = [
    ...errors.map(({ position, rating }) => ({ name: `Error at ${POSITIONS[position]}`, rating })),
    { name: "Hit by pitch", rating: hitByPitch },
    { name: "Wild pitch", rating: wildPitch },
    { name: "Balk", rating: balk },
    { name: "Passed ball", rating: passedBall },
  ];
  return all.filter(({ rating }) => typeof rating === "number");
});
</script>

<template>
  <section v-if="template?.icons.length" aria-label="Icons" class="panel flex flex-col gap-1 p-3 text-sm">
    <h2 class="heading">Icons</h2>
    <p v-for="{ symbol, effect } in template.icons" :key="symbol">
      <b>{{ symbol }}:</b> {{ effect }}
    </p>
    <p class="note">Icons work only in a league that plays with them.</p>
  </section>
  <section v-if="ratings.length" aria-label="Misplay ratings" class="panel flex flex-col gap-1 px-3 pt-3 text-sm">
    <h2 class="heading">Misplay ratings</h2>
    <ul class="flex flex-wrap gap-x-4 gap-y-1">
      <li v-for="{ name, rating } in ratings" :key="name">
        {{ name }} <b>{{ rating }}</b>
      </li>
    </ul>
    <HelpLink topic="misplays" class="self-start">What these ratings mean</HelpLink>
  </section>
  <section v-if="template?.scouting.length" aria-label="Scouting" class="panel">
    <h2 class="heading mb-2">Scouting</h2>
    <ScoutingReport :entries="template.scouting" />
  </section>
</template>
