<script setup lang="ts">
// Shows one API token, and revokes it.
import { type ApiTokenFragment, RevokeApiTokenDocument } from "#graphql";
import { useAction } from "@/api/action";
import { timeAgo } from "@/format";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import { useViewer } from "../viewer";

const { token } = defineProps<{ token: ApiTokenFragment }>();
const emit = defineEmits<{ revoked: [tokenId: string] }>();
const viewer = useViewer();
const action = useAction();

async function revoke(): Promise<void> {
  if (await action.run(RevokeApiTokenDocument, { tokenId: token.id })) emit("revoked", token.id);
}
</script>

<template>
  <li class="row">
    <div class="min-w-0 flex-1">
      <p class="font-semibold">{{ token.name }}</p>
      <p class="note">
        {{ token.playsForTeam ? `Plays for ${token.playsForTeam.name}` : "Read-only" }} · made
        {{ timeAgo(token.createdAt) }}
      </p>
      <p v-if="token.playsForTeam && !viewer.manages(token.playsForTeam.id)" class="text-sm text-bad">
        It cannot play, since you no longer manage that team.
      </p>
    </div>
    <ConfirmButton
      label="Revoke"
      :question="`“${token.name}” stops working at once, for every program that uses it.`"
      :action
      :run="revoke"
      is-dangerous
    />
  </li>
</template>
