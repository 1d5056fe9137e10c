<script setup lang="ts">
// Shows the calls that a manager can make now.
import { computed } from "vue";
import type { OptionFragment } from "#graphql";
import { isRoomy, isShort } from "../layout";
import OptionButton from "./OptionButton.vue";
import { areShortcutsOn } from "./shortcuts";

/** More rows than this would hide the cards on a phone. */
const MOST_ROWS = 3;

/** The keys 1 to 9 make calls. */
const NUMBER_KEYS = 9;

const { calls } = defineProps<{ calls: OptionFragment[]; isHeld: boolean; chosenId?: string }>();
defineEmits<{ choose: [OptionFragment] }>();

/** When there are many calls, all but the plain one share rows. */
const isTiled = computed(() => !isRoomy.value && calls.length > (isShort.value ? 2 : MOST_ROWS));
const tileWidth = computed(() => ([2, 4].includes(calls.length - 1) ? "basis-2/5" : "basis-3/10"));

function sizeOf(option: OptionFragment): "full" | "brief" | "tile" {
  if (isTiled.value && !option.isDefault) return "tile";
  return isShort.value ? "brief" : "full";
}
</script>

<template>
  <!-- On a phone the plain choice is last, so that it stays under the thumb however many others there are. -->
  <div
    role="group"
    aria-label="Calls"
    class="-m-1 flex flex-col-reverse overflow-y-auto p-1 roomy:min-h-38 roomy:flex-col"
    :class="{ 'hidden roomy:flex': !calls.length }"
  >
    <div class="flex flex-wrap-reverse gap-1 roomy:flex-wrap">
      <OptionButton
        v-for="(option, index) in calls"
        :key="index"
        :option
        :size="sizeOf(option)"
        :is-disabled="isHeld"
        :is-chosen="chosenId === option.id"
        :shortcut="areShortcutsOn && index < NUMBER_KEYS ? index + 1 : undefined"
        :class="sizeOf(option) === 'tile' && ['grow', tileWidth]"
        @choose="$emit('choose', option)"
      />
    </div>
  </div>
</template>
