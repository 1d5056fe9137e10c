<script setup lang="ts">
import { computed } from "vue";
import PlayerCard from "@/cards/PlayerCard.vue";
import LoadState from "@/ui/LoadState.vue";
import { key } from "../record";
import { useTable } from "../table";

const table = useTable();

/** The last swing, while its cards are up. */
const swing = computed(() => {
  const isUnsettled = table.game.decision?.kind === "SEND_RUNNERS" || table.game.decision?.kind === "THROW";
  const isUp = table.isRolling || table.isLingering || table.isOver || isUnsettled;
  return isUp ? table.turn?.rolls.find((roll) => roll.__typename === "SwingTaken") : undefined;
});

const cards = computed(() => {
  const [pitch, play] = [
    table.turn?.rolls.find((roll) => roll.__typename === "PitchThrown"),
    table.turn?.plays[0]?.play,
  ];
  const { batter, pitcher } = swing.value || table.isOver ? (pitch ?? play ?? table.scene) : table.scene;
  const landed = swing.value && swing.value.sequence <= table.game.sequence ? swing.value : undefined;
  const tiredness = pitcher && !table.isOver && table.game[key(pitcher.side)].tiredness;
  return [
    { role: "PITCHER", player: pitcher, note: tiredness ? `Pitching · tired −${tiredness}` : "Pitching" },
    { role: "BATTER", player: batter, note: "At bat" },
  ].map(({ role, player, note }) => ({
    role,
    note: table.game.decision?.selection?.card === role ? "Read this card" : note,
    card: player && table.cardOf(player),
    roll: landed?.advantage === role ? landed.roll : undefined,
  }));
});
</script>

<template>
  <LoadState :of="table.rosters">
    <div class="grid grid-cols-2 gap-2 md:gap-3">
      <section
        v-for="{ role, note, card, roll } in cards"
        :key="role"
        :aria-label="role === 'PITCHER' ? 'Pitcher' : 'Batter'"
        class="mx-auto w-full md:max-w-[min(15rem,28dvh)]"
      >
        <p
          class="mx-auto w-fit rounded-t-md px-2 text-xs font-bold tracking-wide uppercase"
          :class="roll ? 'bg-accent' : 'text-muted'"
        >
          {{ roll ? "Chart in use" : note }}
        </p>
        <PlayerCard
          v-if="card"
          :key="card.name"
          :card
          :roll
          is-short
          class="animate-reveal rounded-xl"
          :class="{ 'ring-4 ring-accent': roll }"
        />
        <p v-else class="note grid h-40 place-items-center rounded-xl border border-dashed border-edge">Nobody yet</p>
      </section>
    </div>
  </LoadState>
</template>
