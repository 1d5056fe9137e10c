<script setup lang="ts">
// Turns push on or off for this device, and lists the devices that have it on.
import type { PushDeviceFragment } from "#graphql";
import { formatDayAndTime } from "@/format";
import ProblemList from "@/ui/ProblemList.vue";
import { isInIosBrowser } from "../ios";
import { canPush } from "./browser";
import { usePushSwitch } from "./switch";

const { devices } = defineProps<{ publicKey: string; devices: PushDeviceFragment[] }>();
const push = usePushSwitch(() => devices);
</script>

<template>
  <section aria-label="Push notifications" class="panel flex flex-col gap-3">
    <h2 class="heading">Push notifications</h2>
    <p v-if="!canPush && isInIosBrowser" class="note">
      On an iPhone or iPad, first add Dugout to your Home Screen. Then open it from there, sign in, and turn push on.
    </p>
    <p v-else-if="!canPush" class="note">This browser cannot take push notifications from this site.</p>
    <p v-else-if="push.isBlocked" role="status" class="rounded-lg bg-warn-wash px-3 py-2 text-sm">
      Notifications from this site are blocked. Allow them in the settings of your browser or phone, and come back here.
    </p>
    <template v-else>
      <p role="status" class="note">
        {{
          push.isOn
            ? "Push is on for this device."
            : "Hear on this device when it is your turn, even with Dugout closed."
        }}
      </p>
      <button
        class="button"
        :class="{ primary: !push.isOn }"
        :aria-disabled="push.isBusy"
        @click="push.isOn && push.thisDevice ? push.remove(push.thisDevice) : push.turnOn(publicKey)"
      >
        {{ push.isOn ? "Turn off for this device" : "Turn on for this device" }}
      </button>
    </template>
    <ProblemList :problems="push.problems" />
    <ul v-if="devices.length" aria-label="Devices" class="rows">
      <li v-for="device in devices" :key="device.id" class="row">
        <span class="min-w-0 flex-1 wrap-anywhere *:block">
          <span class="font-semibold">{{ device.label }}</span>
          <span class="text-xs text-muted"
            >{{ device.id === push.thisDevice?.id ? "This device, since" : "Since" }}
            {{ formatDayAndTime(device.subscribedAt) }}</span
          >
        </span>
        <button
          class="link shrink-0"
          :aria-label="`Remove ${device.label}`"
          :aria-disabled="push.isBusy"
          @click="push.remove(device)"
        >
          Remove
        </button>
      </li>
    </ul>
  </section>
</template>
