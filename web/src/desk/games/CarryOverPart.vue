<script setup lang="ts">
// Carries over a game that was started somewhere else.
import { computed, reactive, ref, watch } from "vue";
import { useRouter } from "vue-router";
import { type Base, CarryOverDocument, type Half, type LeagueFragment, OpenFixturesDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { fixtureName } from "@/competitions/names";
import { discardDraft, keepDraft } from "@/drafts";
import { ordinal } from "@/format";
import { SIDES, battingSide, sideKey } from "@/game/record";
import ActionForm from "@/ui/ActionForm.vue";
import { choices } from "@/ui/fields";
import LoadState from "@/ui/LoadState.vue";
import RadioRow from "@/ui/RadioRow.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import CarriedSideFields from "./CarriedSideFields.vue";
import { SLOTS, blankSide, sideInput } from "./situation";

const HALVES = choices<Half>({ TOP: "Top", BOTTOM: "Bottom" });
const OUTS = [0, 1, 2].map((value) => ({ value, label: `${value}` }));
const BASES: Base[] = ["FIRST", "SECOND", "THIRD"];

const { league } = defineProps<{ league: LeagueFragment }>();
const action = useAction();
const router = useRouter();
const fixtureId = ref<string>();
const sides = reactive({ home: blankSide(), away: blankSide() });
const form = reactive({ inning: 1 as NumberFieldValue, half: "TOP" as Half, outs: 0 });
const runners = reactive<Partial<Record<Base, number>>>({});
const draft = `carry over ${league.id}`;
keepDraft(draft, { sides, form, runners, fixtureId });

const batters = computed(() => {
  const { cards, starters } = sides[sideKey(battingSide(form))];
  const nameAt = (slot: number) => cards.find(({ id }) => id === starters.lineup[slot - 1]?.cardId)?.template.name;
  return [
    { value: undefined, label: "Nobody" },
    ...SLOTS.map((value) => ({ value, label: nameAt(value) ?? `${ordinal(value)} batter` })),
  ];
});

const openFixtures = useLoad(
  OpenFixturesDocument,
  () => sides.home.team && { league: league.slug, teamId: sides.home.team.id },
);
const fixtures = computed(() =>
  (openFixtures.data?.league?.competitions.nodes ?? []).flatMap(({ name, fixtures }) =>
    fixtures.nodes
      .filter(({ homeTeam, awayTeam }) => homeTeam.id === sides.home.team?.id && awayTeam.id === sides.away.team?.id)
      .map((fixture) => ({ value: fixture.id, label: `${name}: ${fixtureName(fixture)}` })),
  ),
);
watch([() => sides.home.team, () => sides.away.team], () => (fixtureId.value = undefined));

async function carryOver(): Promise<void> {
  const input = {
    ...form,
    inning: wholeNumber(form.inning) ?? 1,
    runners: BASES.flatMap((base) => {
      const battingSlot = runners[base];
      return battingSlot ? { base, battingSlot } : [];
    }),
    home: sideInput(sides.home),
    away: sideInput(sides.away),
    fixtureId: fixtureId.value,
  };
  const result = await action.run(CarryOverDocument, { input: action.withIdempotencyKey(input) });
  if (!result?.game) return;
  discardDraft(draft);
  await router.push(`/games/${result.game.id}`);
}
</script>

<template>
  <p class="note">
    Finish a game here that was started somewhere else. It picks up at the next batter, and is played over days.
  </p>
  <div class="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
    <CarriedSideFields
      v-for="side in SIDES"
      :key="side"
      v-model="sides[sideKey(side)]"
      :name="side"
      :league
      :problems="action.problems.filter(({ field }) => field?.includes(sideKey(side)))"
    />
  </div>
  <ActionForm
    v-if="sides.home.team && sides.away.team"
    :action
    button="Carry it over"
    class="panel"
    @submit="carryOver"
  >
    <h2 class="heading">Where it stood</h2>
    <div class="grid grid-cols-1 gap-3 md:grid-cols-3">
      <TextField v-model="form.inning" label="Inning" name="inning" type="number" min="1" required />
      <RadioRow v-model="form.half" label="Half" :options="HALVES" />
      <RadioRow v-model="form.outs" label="Outs" :options="OUTS" />
      <SelectField
        v-for="base in BASES"
        :key="base"
        v-model="runners[base]"
        :label="`On ${base.toLowerCase()}`"
        :options="batters"
      />
    </div>
    <LoadState :of="openFixtures">
      <SelectField
        v-model="fixtureId"
        label="Counts as"
        :options="[{ value: undefined, label: 'A friendly game' }, ...fixtures]"
      />
    </LoadState>
  </ActionForm>
</template>
