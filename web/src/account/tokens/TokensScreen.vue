<script setup lang="ts">
// Lists a user's API tokens, beside the form for a new one.
import { computed, shallowRef } from "vue";
import { ApiTokensDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import NewSecret from "@/ui/NewSecret.vue";
import TokenForm, { type NewToken } from "./TokenForm.vue";
import TokenRow from "./TokenRow.vue";

const load = useLoad(ApiTokensDocument, () => ({}));
const tokens = computed(() => load.data?.viewer?.apiTokens ?? []);
const created = shallowRef<NewToken>();

function forgetSecretOf(tokenId: string): void {
  if (created.value?.token.id === tokenId) created.value = undefined;
}
</script>

<template>
  <div>
    <h1 class="title">API tokens</h1>
    <p class="note mt-1">
      A token lets a program use this server without your password. It lasts until you revoke it, or change your
      password.
    </p>
  </div>
  <LoadState :of="load">
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
      <ul v-if="tokens.length" aria-label="Your tokens" class="rows">
        <TokenRow v-for="token in tokens" :key="token.id" :token @revoked="forgetSecretOf" />
      </ul>
      <EmptyState v-else text="You have no tokens." />
      <NewSecret v-if="created" title="Your new token" :secret="created.secret" @done="created = undefined">
        Your program sends it with each request, in the header <code>Authorization: Bearer TOKEN</code>. Keep it as you
        would a password.
      </NewSecret>
      <TokenForm v-else @created="created = $event" />
    </div>
  </LoadState>
  <RouterLink to="/settings" class="link self-start">Back to Settings</RouterLink>
</template>
