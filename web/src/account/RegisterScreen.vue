<script setup lang="ts">
// Makes an account, with a team if the league allows one.
import { computed, reactive, ref } from "vue";
import { useRoute } from "vue-router";
import { RegisterDocument } from "#graphql";
import { useAction } from "@/api/action";
import { storeSession } from "@/api/tokens";
import { useLeague, useSite } from "@/league/store";
import { usePageSubject } from "@/league/subject";
import TeamNameField from "@/teams/TeamNameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import CheckField from "@/ui/CheckField.vue";
import SelectField from "@/ui/SelectField.vue";
import TextField from "@/ui/TextField.vue";
import DiscordButton from "./DiscordButton.vue";
import { accountOnlyPurpose, destination, entryQuery, leaveOnceSignedIn } from "./entry";
import EntryPanel from "./EntryPanel.vue";

const route = useRoute();
const site = useSite();
const action = useAction();
const purpose = accountOnlyPurpose(route);
const isAccountOnly = !!purpose;
const slug = ref(route.query.league?.toString() || site.visitedSlug || useLeague().slug);
// A franchise league makes no new teams, so it is listed only for a visitor who came by it.
const leagues = site.leagues
  .filter((league) => league.kind === "COLLECTING" || league.slug === slug.value)
  .map(({ slug, name, cardSet }) => ({ value: slug, label: `${name} (${cardSet.name})` }));
/** The league is missing if the link is wrong, which must not lead to a team in another league. */
const league = computed(() => site.leagueBySlug(slug.value));
usePageSubject(() => ({ leagueId: league.value?.id }));
/** Says why the league gives no team by this form. The account is then made without one. */
const whyNoTeam = computed(() => {
  if (isAccountOnly) return `First you need an account. Then you can ${purpose}.`;
  if (!league.value) return "The league in your link does not exist. Pick one, or make an account with no team.";
  const { name, kind, admission, requiresDiscord } = league.value;
  const discord = requiresDiscord ? ` It also requires a Discord account.` : "";
  if (admission !== "OPEN") {
    return `${name} is by invitation. Make an account, and give its commissioner your username.${discord}`;
  }
  if (kind === "FRANCHISE") return `Make an account, and then choose a club of ${name} to take over.${discord}`;
  if (!requiresDiscord) return undefined;
  return `${name} requires a Discord account. If you sign up with a password, link Discord in Settings and then join.`;
});
const form = reactive({ username: "", email: "", password: "" });
const teamName = ref("");
const hasTeamAlready = ref(false);
const withoutTeam = computed(() => !!whyNoTeam.value || hasTeamAlready.value);
const whatYouGet = computed(() =>
  hasTeamAlready.value
    ? "You get no new team. The commissioner can then make you the GM of yours."
    : "You get a starter deck and some coins, and can play at once.",
);
const next = computed(() => destination(route, slug.value));
leaveOnceSignedIn(() => next.value);

async function register(): Promise<void> {
  const team = withoutTeam.value
    ? { withoutTeam: true }
    : { league: slug.value, teamName: teamName.value.trim() || undefined };
  const result = await action.run(RegisterDocument, { input: { ...form, ...team } });
  if (result?.session) storeSession(result.session);
}
</script>

<template>
  <EntryPanel :title="isAccountOnly ? 'Make an account' : 'Start a team'">
    <p role="status" class="note">{{ whyNoTeam ?? whatYouGet }}</p>
    <SelectField
      v-if="!isAccountOnly && (leagues.length > 1 || !league)"
      v-model="slug"
      label="League"
      :options="leagues"
    />
    <DiscordButton
      :league
      :next
      :team-name="teamName.trim() || undefined"
      :without-team="isAccountOnly || hasTeamAlready"
    />
    <ActionForm :action :button="withoutTeam ? 'Make my account' : 'Start my team'" @submit="register">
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
      <TeamNameField
        v-if="!withoutTeam"
        v-model="teamName"
        label="Team name (optional)"
        name="teamName"
        :league="slug"
        :fallback="form.username"
      >
        <template #unmanaged>If it is yours, tick the box below.</template>
      </TeamNameField>
      <CheckField v-if="!whyNoTeam" v-model="hasTeamAlready">My team is in this league already</CheckField>
    </ActionForm>
    <RouterLink :to="{ path: '/sign-in', query: entryQuery(route) }" class="link"
      >Have {{ isAccountOnly ? "an account" : "a team" }}? Sign in</RouterLink
    >
  </EntryPanel>
</template>
