// Opened from file://, where no content security policy would hide an injected script.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, own, scratch, visit } from './support.mjs';

test('text from a spec stays text in the pages, the tree, the skeleton and search', async (t) => {
  const payload = JSON.stringify(readFileSync(own('tests/fixtures/hostile.txt'), 'utf8').trimEnd()).slice(1, -1);
  writeFileSync(join(scratch, 'spec'), readFileSync(own('tests/fixtures/hostile.json'), 'utf8').replaceAll('@@', () => payload));
  const site = build('site', join(scratch, 'spec')).file;
  const page = await visit(t, 'about:blank');
  let opened = 0;
  for (const name of readdirSync(join(scratch, 'site')).filter((file) => file.endsWith('.html') && file !== '404.html')) {
    await page.goto(site + name, { waitUntil: 'networkidle' });
    await page.locator('summary, [role=tab]').evaluateAll((controls) => controls.forEach((control) => control.click()));
    await page.keyboard.type('/pwned');
    await page.getByRole('option').filter({ hasText: '<script>pwned()</script>' }).first().waitFor();
    opened += await page.locator('details[data-type] > .tree').count();
    assert.equal(await page.locator('body :is(script, img, svg, [onerror], [onload], [href^="javascript"])').count(), 0, name);
  }
  assert.ok(opened > 0);
});
