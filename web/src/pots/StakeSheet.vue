<script setup lang="ts">
// Places a stake on one pot, and shows what it could pay.
import { computed, ref, watchEffect } from "vue";
import { type Bid, type OwnTeamFragment, type PotFragment, StakeDocument } from "#graphql";
import { useAction } from "@/api/action";
import { countOf, enumLabel } from "@/format";
import PayingTeam from "@/teams/PayingTeam.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { outcomes } from "./outcomes";

/** Whoever does not want to stake closes the sheet. */
type Offered = Exclude<Bid, "FOLD">;

const { pot, gameId, team, rules } = defineProps<{
  pot: PotFragment;
  gameId: string;
  team: OwnTeamFragment;
  rules: { call: number; largestStake: number };
}>();
const emit = defineEmits<{ close: [] }>();
const action = useAction();
const bid = ref<Offered>("CALL");
const typed = ref(Math.min(2 * rules.call, rules.largestStake));
const currentAmounts = () => ({ CALL: rules.call, ALL_IN: Math.min(team.coins ?? 0, rules.largestStake) });
/** The amounts change only after a refusal, so that coins that arrive while the sheet is open are not staked unseen. */
const fixed = ref(currentAmounts());
watchEffect(() => {
  if (action.problems[0]?.code === "PRICE_CHANGED") fixed.value = currentAmounts();
});
const amount = computed(() => (bid.value === "RAISE" ? Number(typed.value) : fixed.value[bid.value]));
const bids = computed<{ value: Offered; label: string }[]>(() => [
  { value: "CALL", label: countOf(fixed.value.CALL, "coin") },
  { value: "RAISE", label: "More than that" },
  { value: "ALL_IN", label: `As much as you can: ${countOf(fixed.value.ALL_IN, "coin")}` },
]);

async function stake(): Promise<void> {
  const input = {
    gameId,
    teamId: team.id,
    pot: pot.kind,
    bid: bid.value,
    amount: amount.value,
    confirmedAmount: amount.value,
  };
  if (await action.run(StakeDocument, { input: action.withIdempotencyKey(input) })) emit("close");
}
</script>

<template>
  <ModalSheet :title="`Stake on ${enumLabel(pot.kind).toLowerCase()}`" @close="emit('close')">
    <ActionForm :action button="Place the stake" @submit="stake">
      <SelectField v-model="bid" label="How much" :options="bids" />
      <TextField
        v-if="bid === 'RAISE'"
        v-model.number="typed"
        label="Coins"
        name="amount"
        type="number"
        :min="rules.call + 1"
        :max="rules.largestStake"
        required
      />
      <table class="w-full text-sm tabular-nums">
        <thead>
          <tr>
            <th scope="col" class="text-left">{{ enumLabel(pot.kind) }}, both teams</th>
            <th scope="col" class="text-right">You</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ range, result } in outcomes(pot, amount)" :key="range">
            <td>{{ range }}</td>
            <td class="text-right">{{ result }}</td>
          </tr>
        </tbody>
      </table>
      <p class="note">The payouts may change until the first pitch. You cannot change a stake or take it back.</p>
      <PayingTeam :team-id="team.id" />
    </ActionForm>
  </ModalSheet>
</template>
