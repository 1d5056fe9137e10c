<script setup lang="ts">
// Asks where a webhook's events go, and which it is told of.
import type { WebhookEvent } from "#graphql";
import CheckField from "@/ui/CheckField.vue";
import TextField from "@/ui/TextField.vue";
import { EVENT_CHOICES } from "./events";

const url = defineModel<string>("url", { required: true });
const events = defineModel<WebhookEvent[]>("events", { required: true });

function choose(event: WebhookEvent, isChosen: boolean): void {
  const others = events.value.filter((other) => other !== event);
  events.value = isChosen ? [...others, event] : others;
}
</script>

<template>
  <TextField
    v-model="url"
    label="Receiver's URL"
    name="url"
    type="url"
    placeholder="https://example.com/dugout"
    hint="It must be on a host that this server's operator allows."
    required
    maxlength="2000"
    autocomplete="off"
  />
  <fieldset class="min-w-0">
    <legend class="text-sm font-semibold">Events</legend>
    <div class="grid sm:grid-cols-2">
      <CheckField
        v-for="{ value, label } in EVENT_CHOICES"
        :key="value"
        :model-value="events.includes(value)"
        @update:model-value="choose(value, $event)"
      >
        {{ label }}
      </CheckField>
    </div>
    <p class="note">A transaction is a trade or any other move of a roster. Private games are never sent.</p>
  </fieldset>
</template>
