// The reference of Kubernetes v1.32 in a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { PHONE, arrivesAt, build, own, scratch, searchFor, shows, sidewaysScroll, violations, visit } from '../browser/support.mjs';

const site = build('site', own('../shared/corpus/swagger2/kubernetes/v1.32.json')).http;

test('search lands on the right thing', async (t) => {
  const page = await visit(t, 'about:blank');
  const landings = {
    deployment: 'deployment-v1-apps.html',
    deploymnet: 'deployment-v1-apps.html',
    hpa: 'horizontalpodautoscaler-v2-autoscaling.html',
    'pod.spec.containers.image': 'pod-v1-core.html#spec.containers.image',
    'deploy.spec.strategy': 'deployment-v1-apps.html#spec.strategy',
    terminationGracePeriodSeconds: 'pod-v1-core.html#spec.terminationGracePeriodSeconds',
    createAppsV1NamespacedDeployment: 'deployment-v1-apps.html#create-deployment-v1-apps',
    event: 'event-v1-core.html',
    'config map': 'configmap-v1-core.html',
    svc: 'service-v1-core.html',
  };
  for (const [query, ending] of Object.entries(landings)) {
    await page.goto(`${site}index.html`);
    await searchFor(page, query);
    await page.waitForURL((url) => !url.pathname.endsWith('index.html'));
    assert.equal(page.url(), site + ending);
  }
});

test('an official anchor and a deep permalink open', async (t) => {
  const page = await visit(t, `${site}index.html#role-v1-rbac`);
  await arrivesAt(page, 'role-v1-rbac-authorization-k8s-io.html#role-v1-rbac');
  await page.goto(`${site}deployment-v1-apps.html#spec.template.spec.containers.image`);
  await shows(page, 'spec.template.spec.containers.image');
});

test('Deployment loads at most 50 kB gzipped', async (t) => {
  const page = await visit(t, `${site}deployment-v1-apps.html#deploymentspec-v1-apps`);
  await page.waitForLoadState('networkidle');
  const urls = await page.evaluate(() => [location.href, ...performance.getEntriesByType('resource').map(({ name }) => name)]);
  const sizes = urls.map((url) => gzipSync(readFileSync(join(scratch, 'site', url.slice(site.length).split(/[?#]/)[0]))).length);
  assert.ok(sizes.length > 3 && sizes.reduce((a, b) => a + b) <= 50000, String(sizes));
});

test('axe finds nothing, and a phone does not scroll sideways', async (t) => {
  for (const options of [{ colorScheme: 'light' }, { colorScheme: 'dark' }, PHONE]) {
    const page = await visit(t, 'about:blank', options);
    for (const name of ['index.html', 'container-v1-core.html', 'deployment-v1-apps.html#spec.template.spec.containers.image', 'pod-v1-core.html#list-pod-v1-core']) {
      await page.goto(site + name, { waitUntil: 'networkidle' });
      assert.deepEqual(await violations(page), []);
      if (options === PHONE) assert.equal(await sidewaysScroll(page), 0);
    }
  }
});
