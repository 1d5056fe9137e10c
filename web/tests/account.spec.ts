import { once } from "node:events";
import { createServer } from "node:http";
import { PASSWORD, register } from "./support/api";
import { audit } from "./support/audit";
import { PHONE, button, door, expect, link, test } from "./support/fixtures";
import { Server } from "./support/server";

test("the theme follows the system until one is chosen, and the choice is remembered", async ({ visit }) => {
  const [LIGHT_PAPER, DARK_PAPER] = ["rgb(245, 242, 234)", "rgb(11, 17, 27)"];
  const page = await visit("/sign-in", { ...PHONE, colorScheme: "dark" });
  const root = page.locator("html");
  await expect(root).toHaveCSS("background-color", DARK_PAPER);
  await page.getByRole("radio", { name: "Light" }).tap();
  await expect(root).toHaveCSS("background-color", LIGHT_PAPER);

  await page.getByRole("radio", { name: "Dark" }).tap();
  await page.emulateMedia({ colorScheme: "light" });
  await page.reload();
  await expect(root).toHaveCSS("background-color", DARK_PAPER);
  await expect(root).toHaveCSS("color-scheme", "dark");
  await page.getByRole("radio", { name: "System" }).tap();
  await expect(root).toHaveCSS("background-color", LIGHT_PAPER);
});

test("a second team has its own league's name and colours", async ({ server, visit }) => {
  const page = await visit("/profile", { ...PHONE, as: await register(server, "Foxes") });
  const header = page.getByRole("banner");
  await expect(header).toHaveCSS("background-color", "rgb(20, 48, 90)");
  await link(page, "Join or leave a league").tap();
  await button(door(page, "Classic"), "Join").tap();
  await page.getByLabel("Team name").fill("Old Foxes");
  await audit(page, "join-sheet");
  await button(page, "Join the league").tap();
  await expect(header).toContainText("Classic");
  await expect(header).toHaveCSS("background-color", "rgb(29, 74, 53)");
  await page.goto("/profile");
  await button(page, "Switch to Foxes").tap();
  await expect(header).toContainText("Dynasty");
  await link(page, "Join or leave a league").tap();
  await button(door(page, "Dynasty"), "Leave").tap();
  await button(page.getByRole("dialog"), "Leave").tap();
  await expect(header).toContainText("Classic");
  await link(page, /Profile/).tap();
  await button(page, "Sign out").tap();
  await expect(link(page, "Sign in")).toBeVisible();
});

test("the inbox is read, and preferences are kept", async ({ server, visit }) => {
  const [fox, owl] = [await register(server, "Foxes"), await register(server, "Owls")];
  const page = await visit("/inbox", { ...PHONE, as: fox });
  await link(page, /Welcome to the club/).waitFor();
  await owl.mutate("managerInvite", { teamId: owl.teamId, username: fox.username });
  await link(page, /Invitation/).tap();
  await button(page, "Join").tap();
  await expect(page.getByRole("heading", { name: "Standing orders" })).toBeVisible();
  await link(page, /^Inbox ?, 1 unread/).tap();
  await button(page, "Mark all read").tap();
  await link(page, "Inbox").waitFor();

  await link(page, "Preferences").tap();
  await page.getByLabel("Sale by Email").check();
  await button(page, "Save preferences").tap();
  await page.getByText("Your preferences are saved").waitFor();
  await page.reload();
  await expect(page.getByLabel("Sale by Email")).toBeChecked();
});

test.describe("with another host", () => {
  let [host, origin, at, discordUser] = [];

  /** Stands in for Discord, where everyone consents, and for a host of pictures. */
  function answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, origin);
    const send = (type, body) => response.writeHead(200, { "content-type": type }).end(body);
    if (pathname.endsWith("/authorize")) {
      response
        .writeHead(302, {
          location: `${searchParams.get("redirect_uri")}?code=granted&state=${searchParams.get("state")}`,
        })
        .end();
    } else if (pathname.endsWith("/token"))
      send("application/json", JSON.stringify({ access_token: "token", token_type: "Bearer" }));
    else if (pathname.endsWith("/@me")) send("application/json", JSON.stringify(discordUser));
    else
      send(
        "image/svg+xml",
        '<svg xmlns="http://www.w3.org/2000/svg" width="70" height="50"><rect width="70" height="50" fill="teal"/></svg>',
      );
  }

  test.beforeAll(async () => {
    host = createServer(answer).listen(0, "127.0.0.1");
    await once(host, "listening");
    origin = `http://127.0.0.1:${host.address().port}`;
    at = await new Server({
      DUGOUT_DISCORD_URL: origin,
      DUGOUT_DISCORD_CLIENT_ID: "1",
      DUGOUT_DISCORD_CLIENT_SECRET: "secret",
      DUGOUT_IMAGE_HOSTS: origin,
    }).start();
  });

  test.afterAll(async () => {
    await at.remove();
    host.close();
  });

  test("Discord signs a new user in, and is linked to an old one", async ({ visit }) => {
    discordUser = { id: "100", username: "heron" };
    const page = await visit("/packs", { ...PHONE, at });
    await button(page, "Continue with Discord").tap();
    await expect(page).toHaveURL(`${at.url}/packs`);
    await link(page, /Profile/).tap();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("heron");

    discordUser = { id: "200", username: "fox_on_discord" };
    const other = await visit("/settings", { ...PHONE, at, as: await register(at, "Foxes") });
    await button(other, "Link Discord").tap();
    await other.getByLabel("Your password").fill(PASSWORD);
    await audit(other, "settings-discord");
    await button(other, "Finish linking").tap();
    await expect(other.getByText("Linked to fox_on_discord")).toBeVisible();
  });

  test("Discord, by a league's link, gives a team in that league or in none", async ({ visit }) => {
    const admin = await register(at, "Admins");
    await at.command("admin", "grant", admin.username);
    const create = async (slug, membership) => {
      const source = `format = 1\nslug = "${slug}"\nname = "The ${slug}"\ncard_set = "season-2025"\n[membership]\n${membership}`;
      return (await admin.mutate("leagueCreate", { source }, "league { id }")).league.id;
    };
    await create("lake", "requires_discord = true");
    const leagueId = await create("river", 'admission = "invitation"');
    const sheet = Buffer.from("Team,Discord ID\nHerons,100000000000000001\n");
    const files = [{ name: "teams.csv", contentBase64: sheet.toString("base64") }];
    await admin.mutate("leagueImport", { leagueId, files });

    for (const [id, slug, heading, teams] of [
      ["301", "lake", "gm301", 1],
      ["302", "river", "Join a league", 0],
      ["100000000000000001", "river", "Herons", 1],
    ]) {
      discordUser = { id, username: `gm${id}` };
      const page = await visit(`/join/${slug}`, { ...PHONE, at });
      await button(page, "Continue with Discord").tap();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
      await expect(page.getByRole("banner")).toContainText(`The ${slug}`);
      await link(page, /Profile/).tap();
      await expect(page.getByRole("heading", { name: "Your teams" })).toBeVisible();
      await expect(link(page, /· rated/)).toHaveCount(teams);
    }
  });

  test("a card's picture is shown if its host is allowed", async ({ visit }) => {
    const fox = await register(at, "Foxes");
    const picture = `CASE WHEN card->>'kind' = 'pitcher' THEN '${origin}/face.svg' ELSE 'http://127.0.0.1:1/face.svg' END`;
    await at.sql(`UPDATE card_templates SET card = card || jsonb_build_object('image', ${picture})`);
    const page = await visit("/cards", { ...PHONE, at, as: fox });
    const pictures = page.getByRole("main").locator("img");
    await expect(pictures).toHaveCount(3);
    await pictures.first().scrollIntoViewIfNeeded();
    await expect(pictures.first()).toHaveJSProperty("naturalWidth", 70);
  });
});
