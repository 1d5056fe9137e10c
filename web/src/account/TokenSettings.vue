<template>
  <!-- This leads from the settings to the page of API tokens. -->
  <section class="panel flex flex-col gap-3">
    <h2 class="heading">API tokens</h2>
    <p class="note">A token lets a program of yours read stats, or play for one of your teams as a bot.</p>
    <RouterLink to="/settings/tokens" class="button">Manage API tokens</RouterLink>
  </section>
</template>
