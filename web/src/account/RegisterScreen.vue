<script setup lang="ts">
import { reactive } from "vue";
import { useRoute } from "vue-router";
import { RegisterDocument } from "#graphql";
import { useAction } from "@/api/action";
import { keep } from "@/api/tokens";
import { useLeague, useSite } from "@/league/store";
import ActionForm from "@/ui/ActionForm.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import DiscordButton from "./DiscordButton.vue";
import { leaveOnceSignedIn } from "./entry";
import EntryPanel from "./EntryPanel.vue";

const [route, action] = [useRoute(), useAction()];
const leagues = useSite().leagues.map(({ slug, name, cardSet }) => ({
  value: slug,
  label: `${name} (${cardSet.name})`,
}));
const form = reactive({ league: useLeague().slug, username: "", email: "", password: "", teamName: "" });
leaveOnceSignedIn();

async function register(): Promise<void> {
  const session = (
    await action.run(RegisterDocument, { input: { ...form, teamName: form.teamName.trim() || undefined } })
  )?.session;
  if (session) keep(session);
}
</script>

<template>
  <EntryPanel title="Start a team">
    <p class="note">You get a starter deck and some coins, and can play at once.</p>
    <SelectField v-if="leagues.length > 1" v-model="form.league" label="League" :options="leagues" />
    <DiscordButton :league="form.league" />
    <ActionForm :action button="Start my team" @submit="register">
      <TextField
        v-model="form.username"
        label="Username"
        name="username"
        required
        maxlength="32"
        autocomplete="username"
        autocapitalize="none"
      />
      <TextField v-model="form.email" label="Email" name="email" type="email" required autocomplete="email" />
      <TextField
        v-model="form.password"
        label="Password"
        name="password"
        type="password"
        required
        autocomplete="new-password"
        hint="8 characters or more."
      />
      <TextField
        v-model="form.teamName"
        label="Team name (optional)"
        name="teamName"
        maxlength="60"
        autocomplete="off"
      />
    </ActionForm>
    <RouterLink :to="{ path: '/sign-in', query: { next: route.query.next } }" class="link"
      >Have a team? Sign in</RouterLink
    >
  </EntryPanel>
</template>
