// Files that come from other programs, and links that come by email.
import { createHmac } from "node:crypto";
import { register } from "./support/api";
import { audit } from "./support/audit";
import { DESKTOP, PHONE, button, expect, test } from "./support/fixtures";

const MIB = 2 ** 20;
const CARDS = "Name,Pts,OB,Spd,Pos,SO,GB,FB,BB,1B,2B,HR,Notes\nFirst Bat,300,10,15,SS+3,1-2,3-4,5,6-10,11-17,18,19-20,";

/** One good card, filled up to this size by a column that is not read. */
function sheet(name, size) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(CARDS.padEnd(size, "x")) };
}

test("a large file is imported, and one over the limit is refused before it is sent", async ({ server, visit }) => {
  const user = await register(server, "Importers");
  await server.command("admin", "grant", user.username, "--commissioner-of", "dynasty");
  const page = await visit("/desk/dynasty/import", { ...PHONE, as: user });
  const cards = page.getByRole("region", { name: "Cards", exact: true });
  const chooser = cards.getByLabel("Choose files");

  await chooser.setInputFiles(sheet("huge.csv", 8 * MIB + 1));
  await expect(cards.getByRole("alert")).toContainText("huge.csv is 8.1 MiB, and one import takes up to 8 MiB.");
  await expect(button(cards, "Import")).toHaveCount(0);
  await audit(page, "import-too-large");
  await chooser.setInputFiles([sheet("one.csv", 5 * MIB), sheet("two.csv", 4 * MIB)]);
  await expect(cards.getByRole("alert")).toContainText("These 2 files come to 9 MiB");

  await chooser.setInputFiles(sheet("large.csv", 1_600_000));
  await button(cards, "Import").tap();
  await expect(cards.getByRole("status")).toContainText(/Imported\s*New cards\s*1/);
  await page.setViewportSize(DESKTOP.viewport);
  await audit(page, "import-large");
});

test("an email's link stops the emails without a sign-in, and only after a press", async ({ server, visit }) => {
  const user = await register(server, "Readers");
  await user.mutate("notificationPreferencesSet", { preferences: [{ kind: "CHALLENGE", channels: ["EMAIL"] }] });
  const chosen = async () => {
    const { viewer } = await user.ask("{ viewer { notificationPreferences { kind channels } } }");
    return viewer.notificationPreferences.find(({ kind }) => kind === "CHALLENGE").channels;
  };
  // With a key that it knows, the test can make the link that an email would carry.
  await server.sql("UPDATE secrets SET value = 'known' WHERE name = 'unsubscribe_links'");
  const { id } = user.session.viewer;
  const signature = createHmac("sha256", "known").update(id).digest("base64url");

  const page = await visit(`/email/unsubscribe?token=${id}.${signature}`);
  await audit(page, "unsubscribe");
  expect(await chosen()).toEqual(["EMAIL"]);
  await button(page, "Stop the emails").tap();
  await expect(page.getByText("You will get no more notifications by email.")).toBeVisible();
  expect(await chosen()).toEqual([]);
  await page.setViewportSize(DESKTOP.viewport);
  await audit(page, "unsubscribed");
});
