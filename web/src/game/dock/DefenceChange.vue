<script setup lang="ts">
// Makes any change that the options do not list, such as a double switch. The server says if it is not legal.
import { reactive, ref } from "vue";
import { type GameSideFragment, type PlayerFragment, SubstituteDocument } from "#graphql";
import { useAction } from "@/api/action";
import { POSITIONS } from "@/cards/printed";
import ActionForm from "@/ui/ActionForm.vue";
import SelectField from "@/ui/SelectField.vue";
import { useGameView } from "../view";

const { own, decisionId } = defineProps<{ own: GameSideFragment; decisionId: string }>();
const emit = defineEmits<{ done: [] }>();
const view = useGameView();
const action = useAction();

const spots = reactive(
  own.lineup.map(({ battingSlot, player, position }) => ({ battingSlot, rosterSlot: player.rosterSlot, position })),
);
const pitcher = ref<number>();
const named = (men: PlayerFragment[]) => men.map(({ rosterSlot, name }) => ({ value: rosterSlot, label: name }));
const candidates = (index: number) =>
  named([...own.lineup.slice(index, index + 1).map(({ player }) => player), ...own.bench, ...own.bullpen]);

async function submit(): Promise<void> {
  const changed = spots.filter(({ rosterSlot, position }, index) => {
    const before = own.lineup[index];
    return rosterSlot !== before?.player.rosterSlot || position !== before.position;
  });
  const made = await action.run(SubstituteDocument, {
    input: { gameId: view.game.id, decisionId, spots: changed, pitcher: pitcher.value },
  });
  view.takeState(made?.game);
  if (made) emit("done");
}
</script>

<template>
  <ActionForm :action button="Make the change" @submit="submit">
    <ol class="flex flex-col gap-1">
      <li v-for="(spot, index) in spots" :key="spot.battingSlot" class="flex items-center gap-2">
        <b class="w-3">{{ spot.battingSlot }}</b>
        <select v-model="spot.rosterSlot" :aria-label="`Batter ${spot.battingSlot}`" class="input">
          <option v-for="{ value, label } in candidates(index)" :key="value" :value>{{ label }}</option>
        </select>
        <select
          v-model="spot.position"
          :aria-label="`Position of batter ${spot.battingSlot}`"
          class="input w-20 shrink-0"
        >
          <option v-for="(label, value) in POSITIONS" :key="value" :value>{{ label }}</option>
        </select>
      </li>
    </ol>
    <SelectField
      v-model="pitcher"
      label="Pitcher"
      :options="[{ value: undefined, label: own.pitcher?.name ?? 'Nobody' }, ...named(own.bullpen)]"
    />
  </ActionForm>
</template>
