<script setup lang="ts">
// Edits which pitchers start, and in what order.
import { Plus } from "@lucide/vue";
import { computed } from "vue";
import CardLine from "@/cards/CardLine.vue";
import EmptyState from "@/ui/EmptyState.vue";
import RankedList from "@/ui/RankedList.vue";
import type { RosterPlan } from "./plan";

const { editing } = defineProps<{ editing: RosterPlan }>();
const pitchers = computed(() => editing.activeCards.filter(({ template }) => template.pitcher));
const rotation = computed(() =>
  editing.plan.rotation.flatMap((cardId) => pitchers.value.filter(({ id }) => id === cardId)),
);
const bullpen = computed(() => pitchers.value.filter(({ id }) => !editing.plan.rotation.includes(id)));
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section class="flex flex-col gap-2">
      <h2 class="heading">Rotation</h2>
      <RankedList
        v-if="rotation.length"
        v-slot="{ item }"
        label="Rotation"
        :items="rotation"
        :name-of="({ template }) => template.name"
        can-remove
        @change="editing.setRotation($event.map(({ id }) => id))"
      >
        <CardLine :card="item.template" />
      </RankedList>
      <EmptyState v-else text="With no rotation set, your active starters take turns." />
      <p class="note">They start in this order. One who is not rested is skipped.</p>
    </section>
    <section v-if="bullpen.length" class="flex flex-col gap-2">
      <h2 class="heading">Bullpen</h2>
      <ul class="rows">
        <li v-for="{ id, template } in bullpen" :key="id" class="row py-1 pr-1">
          <CardLine :card="template" />
          <button
            class="button plain"
            :aria-label="`Add ${template.name} to the rotation`"
            @click="editing.setRotation([...editing.plan.rotation, id])"
          >
            <Plus />
          </button>
        </li>
      </ul>
    </section>
  </div>
</template>
