<script setup lang="ts">
// Lists what admins, commissioners and the operator have done, in every league.
import { AdminLogDocument } from "#graphql";
import { usePages, withNodes } from "@/api/queries";
import { logRows } from "@/desk/log";
import LogList from "@/desk/LogList.vue";

const log = usePages(
  AdminLogDocument,
  () => ({}),
  (data) => withNodes(data.adminLog, logRows),
);
</script>

<template>
  <LogList :of="log" empty="No admin or commissioner has done anything yet." />
</template>
