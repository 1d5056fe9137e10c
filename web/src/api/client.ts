// Queries and mutations, over HTTP. There is no cache: a screen asks for what it shows.
import { Client, fetchExchange, mapExchange } from "@urql/core";
import { errorCode } from "./errors";
import { API_PATH, accessToken, boundedFetch, doubt } from "./tokens";

export const client = new Client({
  url: API_PATH,
  // A share code must stay out of URLs, which proxies log.
  preferGetMethod: false,
  exchanges: [
    mapExchange({
      onError(error) {
        if (errorCode(error) === "UNAUTHENTICATED") doubt();
      },
    }),
    fetchExchange,
  ],
  async fetch(url, init) {
    const token = await accessToken();
    const headers = new Headers(init?.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    return boundedFetch(url, { ...init, headers });
  },
});
