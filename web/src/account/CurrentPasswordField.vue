<script setup lang="ts">
// Asks for the password that an account has now.
import TextField from "@/ui/TextField.vue";

const { label = "Your password", name = "password" } = defineProps<{ label?: string; name?: string }>();
const password = defineModel<string>({ required: true });
</script>

<template>
  <TextField v-model="password" :label :name type="password" required autocomplete="current-password" />
</template>
