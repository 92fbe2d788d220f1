import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arrivesAt, build, own, shows, visit } from './support.mjs';

const KIND = 'greenhouse-v1-garden-example-com';
const site = build('demo', '-c', own('site/apiref.toml'));
const switchTo = (page, release) => page.getByRole('combobox', { name: 'Release' }).selectOption(release);

for (const way of ['http', 'file']) {
  test(`${way}: the switcher stays on the field, and the banner leads back`, async (t) => {
    const page = await visit(t, `${site[way]}v1.2/${KIND}.html#spec.beds.crop`);
    await switchTo(page, 'v1.0');
    await page.waitForURL(`**/v1.0/${KIND}.html#*`);
    await shows(page, 'spec.beds.crop');
    await page.getByRole('link', { name: 'See this in v1.2' }).click();
    await page.waitForURL(`**/v1.2/${KIND}.html#*`);
    await shows(page, 'spec.beds.crop');
    assert.equal(await page.locator('.banner').count(), 0);
  });

  test(`${way}: the switcher says what a release does not have`, async (t) => {
    for (const place of [`${KIND}.html#spec.beds.soil.mulch`, 'controllersettings.html']) {
      const page = await visit(t, `${site[way]}v1.2/${place}`);
      await switchTo(page, 'v1.1');
      await page.getByText('is not in v1.1.').waitFor();
    }
  });

  test(`${way}: the top and latest/ lead to the newest release, with the fragment`, async (t) => {
    const page = await visit(t, `${site[way]}latest/${KIND}.html#spec.lamps`);
    await arrivesAt(page, `v1.2/${KIND}.html#spec.lamps`);
    await page.goto(`${site[way]}index.html#${KIND}`);
    await page.waitForURL(`**/v1.2/${KIND}.html*`);
  });
}
