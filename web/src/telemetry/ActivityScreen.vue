<script setup lang="ts">
// Shows an admin how much the server is used.
import { ref } from "vue";
import { ActivityDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { enumLabel, formatCalendarDate, formatNumber } from "@/format";
import { useSite } from "@/league/store";
import EmptyState from "@/ui/EmptyState.vue";
import LoadState from "@/ui/LoadState.vue";
import SelectField from "@/ui/SelectField.vue";

const COLUMNS = [
  ["activeUsers", "Active users"],
  ["newUsers", "New users"],
  ["gamesCompleted", "Games finished"],
  ["gamesGivenUp", "Of those, conceded or forfeited"],
  ["gamesAbandoned", "Games called off"],
  ["coinsMade", "Coins created"],
  ["coinsSunk", "Coins taken out of play"],
] as const;

const leagueId = ref<string>();
const leagues = [
  { label: "The whole server", value: undefined },
  ...useSite().leagues.map(({ id, name }) => ({ label: name, value: id })),
];
const load = useLoad(ActivityDocument, () => ({ leagueId: leagueId.value }));
</script>

<template>
  <h1 class="title">Activity</h1>
  <SelectField v-model="leagueId" label="League" :options="leagues" class="max-w-sm" />
  <LoadState :of="load">
    <template v-if="load.data">
      <section aria-label="Days" tabindex="0" class="panel overflow-x-auto">
        <table class="stats min-w-xl">
          <thead>
            <tr>
              <th scope="col">Day ({{ load.data.activity.timeZone }})</th>
              <th v-for="[key, name] in COLUMNS" :key scope="col">{{ name }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="day in [...load.data.activity.days].reverse()" :key="day.date">
              <th scope="row" class="whitespace-nowrap">{{ formatCalendarDate(day.date) }}</th>
              <td v-for="[key] in COLUMNS" :key>{{ formatNumber(day[key]) }}</td>
            </tr>
          </tbody>
        </table>
      </section>
      <h2 class="heading">What is used</h2>
      <p class="note">Users who have turned off sharing in their settings are not counted here, or as active users.</p>
      <div v-if="load.data.activity.events.length" class="panel">
        <table class="stats">
          <thead>
            <tr>
              <th scope="col">Event</th>
              <th scope="col">Users</th>
              <th scope="col">Times</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="({ name, detail, users, count }, index) in load.data.activity.events" :key="index">
              <th scope="row" class="wrap-anywhere">
                {{ enumLabel(name.toUpperCase()) }}{{ detail ? `: ${detail}` : "" }}
              </th>
              <td>{{ formatNumber(users) }}</td>
              <td>{{ formatNumber(count) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <EmptyState v-else text="No use of any screen has been reported in the last 30 days." />
    </template>
  </LoadState>
</template>
