<script setup lang="ts">
// Stops all notifications by email, from the link in one of them.
import { ref } from "vue";
import { useRoute } from "vue-router";
import { boundedFetch } from "@/api/tokens";
import { fromFragment } from "@/router";
import ProblemList from "@/ui/ProblemList.vue";
import EntryPanel from "./EntryPanel.vue";

const FAILED = "The server cannot do this just now. Check your connection, and try again.";

const route = useRoute();
const isStopped = ref(false);
const problem = ref<string>();

/** Makes the same request as a mail program's own Unsubscribe button, which needs no sign-in. */
async function stop(): Promise<void> {
  problem.value = undefined;
  const query = new URLSearchParams({ token: fromFragment(route, "token") ?? "" });
  try {
    const reply = await boundedFetch(`/email/unsubscribe?${query}`, { method: "POST" });
    if (reply.ok) isStopped.value = true;
    else problem.value = reply.status === 400 ? await reply.text() : FAILED;
  } catch {
    problem.value = FAILED;
  }
}
</script>

<template>
  <EntryPanel title="Stop emails">
    <p v-if="isStopped" role="status">
      You will get no more notifications by email. You can turn them on again in Settings.
    </p>
    <!-- It takes a press, since mail scanners open links. -->
    <template v-else>
      <p>
        This stops all notifications by email. They still reach your inbox on this site, and you can still reset your
        password by email.
      </p>
      <ProblemList :problems="problem ? [{ message: problem }] : []" />
      <button class="button primary" @click="stop">Stop the emails</button>
    </template>
    <RouterLink to="/settings" class="link">Choose which emails you get</RouterLink>
  </EntryPanel>
</template>
