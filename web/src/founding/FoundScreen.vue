<script setup lang="ts">
// Lets a user found a league. A visitor makes an account first, and comes back.
import { useRouter } from "vue-router";
import { useViewer } from "@/account/viewer";
import { useSite } from "@/league/store";
import EmptyState from "@/ui/EmptyState.vue";
import { arriveIn, isArriving } from "./arrival";
import FoundingForm from "./FoundingForm.vue";

const viewer = useViewer();
const router = useRouter();
// Founding a last league takes the right away while its form is still on screen.
const mayFound = useSite().mayFoundLeague;
if (mayFound && !viewer.user) router.replace({ path: "/register", query: { next: "/found" } });
</script>

<template>
  <div class="mx-auto flex w-full max-w-3xl flex-col gap-3">
    <h1 class="title">Found a league</h1>
    <p v-if="isArriving" role="status" class="panel">Your league is ready. Opening it…</p>
    <FoundingForm v-else-if="viewer.user && mayFound" :username="viewer.user.username" @founded="arriveIn" />
    <EmptyState
      v-else-if="!mayFound"
      text="This server limits who may found leagues, and how many, so you cannot found one now. Ask its admin."
    >
      <RouterLink to="/leagues" class="button">See the leagues</RouterLink>
    </EmptyState>
  </div>
</template>
