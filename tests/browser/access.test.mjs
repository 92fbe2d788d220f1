// For everyone: WCAG, phones, the keyboard, and no JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, arrivesAt, build, byId, own, sidewaysScroll, violations, visit } from './support.mjs';

const site = `${build('demo', '-c', own('site/apiref.toml')).http}v1.2/`;
const KIND = 'greenhouse-v1-garden-example-com';
const PAGES = [
  'index.html',
  `${KIND}.html#spec.sensors.matchLabels`,
  `${KIND}.html#create-${KIND}`,
  'tag-readings.html',
  'controllersettings.html',
  'whats-changed.html',
  'api-groups.html',
  'all-operations.html',
  'getting-started.html',
  '../v1.0/index.html',
  '../404.html',
];

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in ${colorScheme}`, async (t) => {
    const page = await visit(t, 'about:blank', { colorScheme });
    for (const name of PAGES) {
      await page.goto(site + name, { waitUntil: 'networkidle' });
      assert.deepEqual(await violations(page), []);
    }
    await page.goto(site + PAGES[0]);
    await page.keyboard.type('/green');
    await page.getByRole('listbox').getByRole('option').first().waitFor();
    assert.deepEqual(await violations(page), []);
  });
}

test('a phone never scrolls sideways, and its menu leads on', async (t) => {
  const page = await visit(t, 'about:blank', PHONE);
  for (const name of PAGES) {
    await page.goto(site + name, { waitUntil: 'networkidle' });
    assert.equal(await sidewaysScroll(page), 0, name);
  }
  await page.goto(`${site}${KIND}.html`);
  await page.getByRole('button', { name: 'Expand all' }).first().click();
  await byId(page, 'metadata.ownerReferences.uid').waitFor();
  assert.equal(await sidewaysScroll(page), 0);
  assert.deepEqual(await violations(page), []);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.locator('.sidebar').getByRole('link', { name: 'Getting started' }).click();
  await arrivesAt(page, 'getting-started.html');
});

test('the keyboard skips to the content and opens the tree', async (t) => {
  const page = await visit(t, `${site}${KIND}.html`);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await arrivesAt(page, '#ui:main');
  const isThere = () => page.evaluate(() => document.activeElement.matches('#metadata > details > summary'));
  for (let presses = 0; presses < 60 && !(await isThere()); presses += 1) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await byId(page, 'metadata.name').waitFor();
});

test('without JavaScript, links lead from the top to a nested type', async (t) => {
  const page = await visit(t, `${site}../index.html`, { javaScriptEnabled: false });
  await arrivesAt(page, 'v1.2/index.html');
  await page.locator('main').getByRole('link', { name: 'Greenhouse' }).first().click();
  assert.ok(await page.getByText('The pH to aim for.').isVisible());
  await page.getByRole('link', { name: 'LabelSelector' }).first().click();
  await byId(page, 'matchLabels').waitFor();
});
