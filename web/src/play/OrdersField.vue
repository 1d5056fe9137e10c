<script setup lang="ts">
// Picks standing orders. It has a button, since stepping through the list by keyboard would otherwise hand a game to
// the coach.
import { ref, watch } from "vue";
import type { StandingOrders } from "#graphql";
import type { Action } from "@/api/action";
import SelectField from "@/ui/SelectField.vue";
import { ORDERS } from "./names";

const { saved, label = "Standing orders: ask me" } = defineProps<{
  saved: StandingOrders;
  action: Action;
  label?: string;
}>();
const emit = defineEmits<{ save: [StandingOrders] }>();
const picked = ref(saved);
watch(
  () => saved,
  (orders) => (picked.value = orders),
);

function save(): void {
  if (picked.value !== saved) emit("save", picked.value);
}
</script>

<template>
  <form class="flex flex-wrap items-end gap-2" @submit.prevent="save">
    <SelectField v-model="picked" :label :options="ORDERS" class="flex-1 basis-52" />
    <button class="button w-20" :aria-disabled="picked === saved || action.isBusy">
      {{ picked === saved ? "Saved" : "Save" }}
    </button>
  </form>
</template>
