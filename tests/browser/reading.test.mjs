// The tree, permalinks, search and examples, over HTTP under a prefix and from file://.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { arrivesAt, build, byId, own, searchFor, shows, visit } from './support.mjs';

const KIND = 'greenhouse-v1-garden-example-com';
const pages = build('pages', own('specs/v1.2'));
const single = build('single', own('specs/v1.2'), '--layout', 'single');

for (const way of ['http', 'file']) {
  describe(way, () => {
    const [site, kind] = [pages[way], `${pages[way]}${KIND}.html`];

    test('a field opens in place, with the fields of a type from another page', async (t) => {
      const page = await visit(t, kind);
      await byId(page, 'metadata').locator('summary').click();
      await byId(page, 'metadata.ownerReferences').locator('summary').click();
      await byId(page, 'metadata.ownerReferences.uid').waitFor();
    });

    test('everything expands, narrows to what is required, and collapses', async (t) => {
      const page = await visit(t, kind);
      const press = (name) => byId(page, KIND).getByRole('button', { name }).click();
      const row = (path) => byId(page, KIND).locator(`[data-path="${path}"]`);
      await press('Expand all');
      await row('spec.sensors.matchExpressions.operator').waitFor();
      await press('Required only');
      await row('spec.lamps').waitFor({ state: 'hidden' });
      assert.ok(await row('spec.beds.crop').isVisible());
      await press('Collapse all');
      await row('spec.beds.crop').waitFor({ state: 'hidden' });
    });

    test('a permalink opens the tree to its field, and back and forward work', async (t) => {
      const page = await visit(t, `${kind}#spec.sensors.matchExpressions.operator`);
      await shows(page, 'spec.sensors.matchExpressions.operator');
      await byId(page, 'spec.sensors.matchExpressions.key').locator('a.name').click();
      await arrivesAt(page, '#spec.sensors.matchExpressions.key');
      await page.goBack();
      await shows(page, 'spec.sensors.matchExpressions.operator');
      await page.goForward();
      await shows(page, 'spec.sensors.matchExpressions.key');
    });

    test('a path that is not there shows the nearest field, and says so', async (t) => {
      const page = await visit(t, `${kind}#spec.beds.weeds`);
      await shows(page, 'spec.beds');
      await page.getByText('“spec.beds.weeds” is not in this reference.').waitFor();
    });

    test('the overview forwards an anchor of the single layout to its page', async (t) => {
      const page = await visit(t, `${site}index.html#greenhousespec-v1-garden-example-com`);
      await arrivesAt(page, `${KIND}.html#greenhousespec-v1-garden-example-com`);
      await shows(page, 'greenhousespec-v1-garden-example-com');
    });

    test('search finds by name, typo, short name, path, field, operation and words', async (t) => {
      const page = await visit(t, `${site}index.html`);
      const landings = {
        greenhouse: `${KIND}.html`,
        grenehouse: `${KIND}.html`,
        gh: `${KIND}.html`,
        wateringplan: 'wateringplan-v1-garden-example-com.html',
        'gh.spec.sensors.matchLabels': `${KIND}.html#spec.sensors.matchLabels`,
        acidity: `${KIND}.html#spec.beds.soil.acidity`,
        'grow lamps': `${KIND}.html#spec.lamps`,
        listReadings: 'tag-readings.html#listreadings',
      };
      for (const [query, ending] of Object.entries(landings)) {
        await page.goto(`${site}index.html`);
        await searchFor(page, query);
        await arrivesAt(page, ending);
      }
    });

    test('a path completes step by step, and arrows choose', async (t) => {
      const page = await visit(t, `${site}index.html`);
      await page.keyboard.press('Control+k');
      await page.keyboard.type('gh.spec.cli');
      await page.getByRole('option').first().waitFor();
      await page.keyboard.press('Tab');
      assert.match(await page.getByRole('combobox').inputValue(), /\.spec\.climate\.$/);
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
      await shows(page, 'spec.climate.maxCelsius');
    });

    test('the single layout has the same search and tree', async (t) => {
      const page = await visit(t, `${single[way]}index.html#${KIND}.spec.sensors.matchLabels`);
      await shows(page, `${KIND}.spec.sensors.matchLabels`);
      await searchFor(page, 'gh.metadata.ownerReferences.uid');
      await shows(page, `${KIND}.metadata.ownerReferences.uid`);
    });

    test('the skeleton has every field, and downloads', async (t) => {
      const page = await visit(t, kind);
      await page.getByRole('tab', { name: 'All fields' }).first().click();
      await page.locator('pre:visible', { hasText: 'mulch' }).waitFor();
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Download' }).first().click();
      assert.match(readFileSync(await (await download).path(), 'utf8'), /kind: "Greenhouse"[^]*\n {8}acidity: 0 +# .*The pH to aim for\./);
    });

    test('the theme follows the system until it is switched, and the choice is kept', async (t) => {
      const page = await visit(t, kind, { colorScheme: 'dark' });
      const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).color.match(/\d+/)[0]) > 128);
      assert.ok(await isDark());
      await page.getByRole('button', { name: 'Dark theme' }).click();
      // The choice must hold before the deferred script runs, or the page would flash.
      await page.route('**/apiref.js*', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
      await page.reload();
      assert.ok(!(await isDark()));
    });
  });
}

test('the index is loaded on first use', async (t) => {
  const page = await visit(t, `${pages.http}${KIND}.html`);
  const data = () => page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/data/')).length);
  assert.equal(await data(), 0);
  await page.keyboard.type('/gh');
  await page.getByRole('option').first().waitFor();
  assert.equal(await data(), 1);
});

test('a link and an example are copied', async (t) => {
  const page = await visit(t, `${pages.http}${KIND}.html`, { permissions: ['clipboard-read', 'clipboard-write'] });
  const copied = async (what) => {
    await page.getByText(`${what} copied`).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.getByRole('button', { name: 'Copy', exact: true }).first().click();
  assert.match(await copied('Example'), /^apiVersion: garden.example.com\/v1\nkind: Greenhouse\n/);
  await byId(page, 'spec.lamps').hover();
  await page.getByRole('button', { name: 'Copy link' }).click();
  assert.equal(await copied('Link'), `${pages.http}${KIND}.html#spec.lamps`);
});

test('the chosen way to make a request is remembered', async (t) => {
  const page = await visit(t, `${pages.http}${KIND}.html#create-${KIND}`);
  const other = page.getByRole('tablist', { name: 'Request' }).first().getByRole('tab', { selected: false }).first();
  const name = await other.textContent();
  await other.click();
  await page.goto(`${pages.http}wateringplan-v1-garden-example-com.html#create-wateringplan-v1-garden-example-com`);
  await page.getByRole('tab', { name, selected: true }).first().waitFor();
});
