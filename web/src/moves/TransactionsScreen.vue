<script setup lang="ts">
// Lists every move of a player or a pick in a franchise league.
import { computed, ref, shallowRef } from "vue";
import { FranchiseTeamsDocument, type TransactionKind } from "#graphql";
import { useLoad } from "@/api/queries";
import { useLinkedLeague } from "@/franchise/league";
import type { Choice } from "@/ui/fields";
import PagedList from "@/ui/PagedList.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import SelectField from "@/ui/SelectField.vue";
import { rememberForBack } from "@/visit";
import TransactionRow from "./TransactionRow.vue";
import { useTransactions } from "./transactions";

const KIND_CHOICES: Choice<TransactionKind[] | undefined>[] = [
  { value: undefined, label: "All" },
  { value: ["SIGNED", "CLAIMED", "DROPPED"], label: "Signings and drops" },
  { value: ["TRADED", "MOVED"], label: "Trades" },
  { value: ["DRAFTED", "PICK_TAKEN_BACK"], label: "Draft picks" },
  { value: ["INJURED", "RECOVERED"], label: "Injuries" },
  { value: ["ACTIVATED", "RESERVED"], label: "To and from reserve" },
  { value: ["KEPT", "RELEASED", "RETIRED"], label: "Kept and released" },
];

const league = useLinkedLeague();
const teamId = rememberForBack("team", ref<string>());
const kinds = rememberForBack("kinds", shallowRef<TransactionKind[]>());
const moves = useTransactions(() => ({ league: league.slug, teamId: teamId.value, kinds: kinds.value, first: 30 }));
const teams = useLoad(FranchiseTeamsDocument, () => ({ league: league.slug }));
const teamChoices = computed(() => [
  { value: undefined, label: "All" },
  ...(teams.data?.league?.teams.nodes.map(({ id, name }) => ({ value: id, label: name })) ?? []),
]);
</script>

<template>
  <SectionTabs section="market" />
  <div class="flex w-full max-w-2xl flex-col gap-3">
    <div class="grid grid-cols-2 gap-2">
      <SelectField v-model="teamId" label="Team" :options="teamChoices" />
      <SelectField v-model="kinds" label="Moves" :options="KIND_CHOICES" />
    </div>
    <PagedList v-slot="{ item }" :of="moves" empty="There has been no such move yet."
      ><TransactionRow :move="item"
    /></PagedList>
  </div>
</template>
