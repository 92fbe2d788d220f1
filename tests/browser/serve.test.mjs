import assert from 'node:assert/strict';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { byId, own, preview, scratch, shows, visit } from './support.mjs';

test('a preview shows an edit in place, then a broken one, then the recovery', async (t) => {
  const [spec, original] = [join(scratch, 'crd.yaml'), readFileSync(own('specs/v1.2/greenhouse.yaml'), 'utf8')];
  const save = (text) => {
    writeFileSync(`${spec}.new`, text);
    renameSync(`${spec}.new`, spec);
  };
  save(original);
  const page = await visit(t, `${await preview(t, spec)}greenhouse-v1-garden-example-com.html#spec.sensors.matchLabels`);
  await shows(page, 'spec.sensors.matchLabels');

  save(original.replace('Labels that must all be present', 'Edited labels'));
  await byId(page, 'spec.sensors.matchLabels').getByText('Edited labels').waitFor();
  await shows(page, 'spec.sensors.matchLabels');

  save(`${original}\n  broken: [`);
  assert.match(await page.getByRole('alert').textContent(), /crd\.yaml:\d+:\d+/);
  assert.ok(await byId(page, 'spec.sensors.matchLabels').getByText('Edited labels').isVisible());

  save(original.replace('Labels that must all be present', 'Mended labels'));
  await byId(page, 'spec.sensors.matchLabels').getByText('Mended labels').waitFor();
  assert.equal(await page.getByRole('alert').count(), 0);
});
