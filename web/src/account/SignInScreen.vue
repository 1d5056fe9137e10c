<script setup lang="ts">
// Signs a user in by password, and finishes a sign-in that comes back from Discord.
import { reactive } from "vue";
import { useRoute } from "vue-router";
import { DiscordSignInDocument, SignInDocument } from "#graphql";
import { useAction } from "@/api/action";
import { storeSession } from "@/api/tokens";
import { useLeague, useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import ThemeSwitch from "@/shell/ThemeSwitch.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ProblemList from "@/ui/ProblemList.vue";
import TextField from "@/ui/TextField.vue";
import CurrentPasswordField from "./CurrentPasswordField.vue";
import { lastDiscordRedirect } from "./discord";
import DiscordButton from "./DiscordButton.vue";
import { accountOnlyPurpose, destination, entryQuery, leaveOnceSignedIn } from "./entry";
import EntryPanel from "./EntryPanel.vue";

const route = useRoute();
const site = useSite();
const action = useAction();
const byDiscord = useAction();
const slug = route.query.league?.toString() || site.visitedSlug || useLeague().slug;
const league = site.leagueBySlug(slug);
usePageSubject(() => ({ leagueId: league?.id }));
const isAccountOnly = !!accountOnlyPurpose(route);
const input = reactive({ login: "", password: "" });
const code = route.query.code?.toString();
const error = route.query.error?.toString();
const redirect = code || error ? lastDiscordRedirect() : undefined;
const failure =
  error === "access_denied"
    ? "You did not allow the sign-in at Discord."
    : "The sign-in with Discord did not finish. Try again.";

leaveOnceSignedIn(() => {
  if (redirect?.to !== "link") return redirect?.next;
  // Settings finishes the link, since that may need the password.
  return `/settings#${new URLSearchParams(code ? { discord: code } : {})}`;
});

async function signIn(): Promise<void> {
  const result = await action.run(SignInDocument, { input });
  if (result?.session) storeSession(result.session);
}

async function finishDiscordSignIn(): Promise<void> {
  if (!code || redirect?.to !== "sign in") return;
  const discordInput = { code, codeVerifier: redirect.verifier, ...redirect.newcomer };
  const result = await byDiscord.run(DiscordSignInDocument, { input: discordInput });
  if (result?.session) storeSession(result.session);
}

finishDiscordSignIn();
</script>

<template>
  <EntryPanel title="Sign in">
    <p v-if="byDiscord.isBusy" role="status">Signing in with Discord…</p>
    <ProblemList :problems="error || (code && !redirect) ? [{ message: failure }] : byDiscord.problems" />
    <DiscordButton
      :league
      :next="redirect?.to === 'sign in' ? redirect.next : destination(route)"
      :without-team="isAccountOnly"
    />
    <ActionForm :action button="Sign in" @submit="signIn">
      <TextField
        v-model="input.login"
        label="Username or email"
        name="login"
        required
        autocomplete="username"
        autocapitalize="none"
      />
      <CurrentPasswordField v-model="input.password" label="Password" />
    </ActionForm>
    <div class="flex flex-wrap justify-between gap-x-4">
      <RouterLink :to="{ path: '/register', query: entryQuery(route) }" class="link"
        >New here? {{ isAccountOnly ? "Make an account" : "Start a team" }}</RouterLink
      >
      <RouterLink v-if="site.server?.sendsEmail" to="/reset-password" class="link">Forgot your password?</RouterLink>
    </div>
  </EntryPanel>
  <ThemeSwitch class="mx-auto w-full max-w-xs" />
</template>
