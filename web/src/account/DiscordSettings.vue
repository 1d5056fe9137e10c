<script setup lang="ts">
// Links a Discord account to the user's, or unlinks it.
import { computed, ref } from "vue";
import { useRoute, useRouter } from "vue-router";
import { type AccountFragment, DiscordLinkDocument, DiscordUnlinkDocument } from "#graphql";
import { useAction } from "@/api/action";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import CurrentPasswordField from "./CurrentPasswordField.vue";
import { lastDiscordRedirect, leaveForDiscord } from "./discord";

const { account, signInUrl } = defineProps<{ account: AccountFragment; signInUrl: string }>();
const route = useRoute();
const router = useRouter();
const action = useAction();
const typedPassword = ref("");
/** Discord's code is in the link's fragment on the way back from there. */
const code = computed(() => fromFragment(route, "discord"));

const buttonLabel = computed(() => {
  if (account.discord) return "Unlink Discord";
  return code.value ? "Finish linking" : "Link Discord";
});

async function submit(): Promise<void> {
  const password = typedPassword.value || undefined;
  if (account.discord) {
    await action.run(DiscordUnlinkDocument, { password });
  } else if (code.value) {
    const input = { code: code.value, codeVerifier: lastDiscordRedirect()?.verifier ?? "", password };
    await action.run(DiscordLinkDocument, { input });
  } else {
    leaveForDiscord(signInUrl, { to: "link" });
    return;
  }
  // After a wrong password, the code can be tried again.
  if (action.problems.some((problem) => problem.code !== "INVALID_TOKEN")) return;
  typedPassword.value = "";
  await router.replace({ hash: "" });
}
</script>

<template>
  <ActionForm :action :button="buttonLabel" :is-dangerous="!!account.discord" class="panel" @submit="submit">
    <h2 class="heading">Discord</h2>
    <p class="note">
      {{
        account.discord
          ? `Linked to ${account.discord.username}.`
          : "Link your Discord account to sign in with Discord, and to get notifications there."
      }}
    </p>
    <CurrentPasswordField v-if="account.hasPassword && (account.discord || code)" v-model="typedPassword" />
  </ActionForm>
</template>
