<script setup lang="ts">
import { ref } from "vue";
import { type Bid, type OwnTeamFragment, type PotKind, StakeDocument } from "#graphql";
import { useAction } from "@/api/action";
import { number, words } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";

const { pot, gameId, team, rules } = defineProps<{
  pot: PotKind;
  gameId: string;
  team: OwnTeamFragment;
  rules: { call: number; largestStake: number };
}>();
const emit = defineEmits<{ staked: []; close: [] }>();
const [action, bid, amount] = [useAction(), ref<Bid>("CALL"), ref(Math.min(2 * rules.call, rules.largestStake))];
const bids: { value: Bid; label: string }[] = [
  { value: "CALL", label: `Call: ${number(rules.call)} coins` },
  { value: "RAISE", label: "Raise" },
  { value: "ALL_IN", label: `All in: ${number(Math.min(team.coins ?? 0, rules.largestStake))} coins` },
  { value: "FOLD", label: "Fold: nothing" },
];

async function stake(): Promise<void> {
  const input = {
    gameId,
    teamId: team.id,
    pot,
    bid: bid.value,
    amount: bid.value === "RAISE" ? amount.value : undefined,
  };
  if (await action.run(StakeDocument, { input: action.once(input) })) emit("staked");
}
</script>

<template>
  <ModalSheet :title="`Stake on ${words(pot).toLowerCase()}`" @close="emit('close')">
    <ActionForm :action button="Place the stake" @submit="stake">
      <SelectField
        v-model="bid"
        label="Bid"
        :options="bids"
        hint="A team has one stake on each pot, and cannot change it."
      />
      <TextField
        v-if="bid === 'RAISE'"
        v-model.number="amount"
        label="Coins"
        name="amount"
        type="number"
        :min="rules.call + 1"
        :max="rules.largestStake"
        required
      />
    </ActionForm>
  </ModalSheet>
</template>
