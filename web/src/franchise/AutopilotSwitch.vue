<script setup lang="ts">
// Shows a team's autopilot as a switch, and says what it does.
import { Bot } from "@lucide/vue";
import { useId } from "vue";
import ProblemList from "@/ui/ProblemList.vue";
import { useAutopilot } from "./autopilot";

defineProps<{ team: { id: string; isAutopilot: boolean } }>();
const { action, setAutopilot } = useAutopilot();
const hintId = useId();
</script>

<template>
  <div class="panel flex flex-col px-3 pt-1 pb-3">
    <button
      type="button"
      role="switch"
      :aria-checked="team.isAutopilot"
      :aria-describedby="hintId"
      :aria-disabled="action.isBusy"
      class="group flex min-h-11 items-center gap-2 font-semibold"
      @click="setAutopilot(team.id, !team.isAutopilot)"
    >
      <Bot class="size-5" />Autopilot
      <span
        class="ml-auto flex w-11 rounded-full bg-edge p-0.5 group-aria-checked:justify-end group-aria-checked:bg-good-fill"
      >
        <span class="size-5 rounded-full bg-white" />
      </span>
    </button>
    <p :id="hintId" class="note">
      While this is on, the computer drafts for the team, from its queue first. It also sets the roster, claims players,
      answers trades and plays the team's games.
    </p>
    <ProblemList :problems="action.problems" class="mt-2" />
  </div>
</template>
