<script setup lang="ts">
// Sets the active team's standing orders, and explains them.
import type { StandingOrders } from "#graphql";
import { useTeam } from "@/account/viewer";
import { ORDERS } from "@/play/names";
import TeamOrders from "./TeamOrders.vue";

const MEANINGS: Record<StandingOrders, string> = {
  ALWAYS: "You make them all: about 85 in a game.",
  WITH_RUNNERS_ON: "You are asked while a runner is on base: about 40 times a game.",
  WHEN_IT_MATTERS:
    "You are asked when a move such as a steal or a new pitcher would improve your chance of winning: about 6 times a game.",
  NEVER: "Your bench coach plays the whole game for you.",
};

const team = useTeam();
</script>

<template>
  <h1 class="title">Standing orders</h1>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section class="panel flex flex-col gap-3">
      <h2 class="heading">{{ team.name }}</h2>
      <TeamOrders :team-id="team.id" />
    </section>
    <section class="flex flex-col gap-2">
      <h2 class="heading">What the choices mean</h2>
      <dl class="text-sm">
        <template v-for="{ value, label } in ORDERS" :key="value">
          <dt class="font-semibold">{{ label }}</dt>
          <dd class="mb-2">{{ MEANINGS[value] }}</dd>
        </template>
      </dl>
    </section>
  </div>
</template>
