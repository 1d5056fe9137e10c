<script setup lang="ts">
import { computed, reactive, ref } from "vue";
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

const [route, site, shown, action] = [useRoute(), useSite(), useLeague(), useAction()];
const leagues = site.leagues.map(({ slug, name, cardSet }) => ({
  value: slug,
  label: `${name} (${cardSet.name})`,
}));
const slug = ref(route.query.league?.toString() ?? shown.slug);
const league = computed(() => site.leagues.find((league) => league.slug === slug.value) ?? shown);
/** Why the league takes no new account by this form. The account is then made without it. */
const bar = computed(() => {
  const { name, admission, requiresDiscord } = league.value;
  if (admission !== "OPEN")
    return `${name} is by invitation. Make an account, and give its commissioner your username.`;
  return requiresDiscord
    ? `${name} requires a Discord account. If you sign up with a password, link Discord in Settings and then join.`
    : undefined;
});
const [form, teamName] = [reactive({ username: "", email: "", password: "" }), ref("")];
leaveOnceSignedIn(() => (bar.value && !route.query.next ? "/leagues" : undefined));

async function register(): Promise<void> {
  const team = bar.value ? {} : { league: league.value.slug, teamName: teamName.value.trim() || undefined };
  const session = (await action.run(RegisterDocument, { input: { ...form, ...team } }))?.session;
  if (session) keep(session);
}
</script>

<template>
  <EntryPanel title="Start a team">
    <p role="status" class="note">{{ bar ?? "You get a starter deck and some coins, and can play at once." }}</p>
    <SelectField v-if="leagues.length > 1" v-model="slug" label="League" :options="leagues" />
    <DiscordButton :league />
    <ActionForm :action :button="bar ? 'Make my account' : 'Start my team'" @submit="register">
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
        v-if="!bar"
        v-model="teamName"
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
