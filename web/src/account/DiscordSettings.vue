<script setup lang="ts">
import { computed, ref } from "vue";
import { useRoute, useRouter } from "vue-router";
import { type AccountFragment, DiscordLinkDocument, DiscordUnlinkDocument } from "#graphql";
import { useAction } from "@/api/action";
import { fromFragment } from "@/router";
import ActionForm from "@/ui/ActionForm.vue";
import TextField from "@/ui/TextField.vue";
import { lastTrip, leaveForDiscord } from "./discord";

const { account, signInUrl } = defineProps<{ account: AccountFragment; signInUrl: string }>();
const [route, router, action, typed] = [useRoute(), useRouter(), useAction(), ref("")];
/** Set on the way back from Discord. */
const code = computed(() => fromFragment(route, "discord"));

async function submit(): Promise<void> {
  const password = typed.value || undefined;
  if (account.discord) await action.run(DiscordUnlinkDocument, { password });
  else if (code.value)
    await action.run(DiscordLinkDocument, {
      input: { code: code.value, codeVerifier: lastTrip()?.verifier ?? "", password },
    });
  else return leaveForDiscord(signInUrl, { to: "link" });
  // After a wrong password, the code can be tried again.
  if (action.problems.some((problem) => problem.code !== "INVALID_TOKEN")) return;
  typed.value = "";
  await router.replace({ hash: "" });
}
</script>

<template>
  <ActionForm
    :action
    :button="account.discord ? 'Unlink Discord' : code ? 'Finish linking' : 'Link Discord'"
    :is-dangerous="!!account.discord"
    class="panel"
    @submit="submit"
  >
    <h2 class="heading">Discord</h2>
    <p class="note">
      {{
        account.discord
          ? `Linked to ${account.discord.username}.`
          : "Link your Discord account to sign in with Discord, and to get notifications there."
      }}
    </p>
    <TextField
      v-if="account.hasPassword && (account.discord || code)"
      v-model="typed"
      label="Your password"
      name="password"
      type="password"
      required
      autocomplete="current-password"
    />
  </ActionForm>
</template>
