<script setup lang="ts">
import { reactive } from "vue";
import { useRoute } from "vue-router";
import { DiscordSignInDocument, SignInDocument } from "#graphql";
import { useAction } from "@/api/action";
import { keep } from "@/api/tokens";
import { useLeague, useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import ActionForm from "@/ui/ActionForm.vue";
import ProblemList from "@/ui/ProblemList.vue";
import TextField from "@/ui/TextField.vue";
import { lastTrip } from "./discord";
import DiscordButton from "./DiscordButton.vue";
import { destination, entryQuery, leaveOnceSignedIn } from "./entry";
import EntryPanel from "./EntryPanel.vue";

const route = useRoute();
const site = useSite();
const action = useAction();
const byDiscord = useAction();
const slug = route.query.league?.toString() || site.visitedSlug || useLeague().slug;
const league = site.leagues.find((league) => league.slug === slug);
usePageSubject(() => ({ leagueId: league?.id }));
const input = reactive({ login: "", password: "" });
const [code, error] = [route.query.code?.toString(), route.query.error?.toString()];
const trip = code || error ? lastTrip() : undefined;
const failure =
  error === "access_denied"
    ? "You did not allow the sign-in at Discord."
    : "The sign-in with Discord did not finish. Try again.";

leaveOnceSignedIn(() =>
  trip?.to === "link" ? `/settings#${new URLSearchParams(code ? { discord: code } : {})}` : trip?.next,
);

async function signIn(): Promise<void> {
  const session = (await action.run(SignInDocument, { input }))?.session;
  if (session) keep(session);
}

if (code && trip?.to === "sign in") {
  byDiscord
    .run(DiscordSignInDocument, { input: { code, codeVerifier: trip.verifier, ...trip.newcomer } })
    .then((result) => result?.session && keep(result.session));
}
</script>

<template>
  <EntryPanel title="Sign in">
    <p v-if="byDiscord.isBusy" role="status">Signing in with Discord…</p>
    <ProblemList :problems="error || (code && !trip) ? [{ message: failure }] : byDiscord.problems" />
    <DiscordButton :league :next="trip?.to === 'sign in' ? trip.next : destination(route)" />
    <ActionForm :action button="Sign in" @submit="signIn">
      <TextField
        v-model="input.login"
        label="Username or email"
        name="login"
        required
        autocomplete="username"
        autocapitalize="none"
      />
      <TextField
        v-model="input.password"
        label="Password"
        name="password"
        type="password"
        required
        autocomplete="current-password"
      />
    </ActionForm>
    <div class="flex flex-wrap justify-between gap-x-4">
      <RouterLink :to="{ path: '/register', query: entryQuery(route) }" class="link">New here? Start a team</RouterLink>
      <RouterLink v-if="site.server?.sendsEmail" to="/reset-password" class="link">Forgot your password?</RouterLink>
    </div>
  </EntryPanel>
</template>
