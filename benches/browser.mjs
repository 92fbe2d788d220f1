// Times search, "Expand all" and a rebuild under `serve` in Chromium, for docs/performance.md.
//
//   node benches/browser.mjs SPEC
//
// SPEC is Kubernetes' swagger.json. APIREF names another binary than the release build, and CHROMIUM the browser.
/* global expandAll */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

const QUERIES = ['deployment', 'deploymnet', 'hpa', 'pod.spec.containers.image', 'terminationGracePeriodSeconds', 'createAppsV1NamespacedDeployment', 'how many pods are ready', '/apis/apps/v1'];
const PAGE = 'deployment-v1-apps.html';
const binary = process.env.APIREF ?? 'target/release/apiref';
const spec = process.argv[2];
const scratch = mkdtempSync(join(tmpdir(), 'apiref-'));

/** @param {string} what @param {number[]} times In milliseconds. */
function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  console.log(`${what}: median ${sorted[sorted.length >> 1].toFixed(1)} ms, worst ${sorted[sorted.length - 1].toFixed(1)} ms, of ${times.length}`);
}

/** @param {Page} page */
async function timeSearch(page) {
  const started = performance.now();
  await page.keyboard.type('/d');
  await page.getByRole('option').first().waitFor();
  report('first search', [performance.now() - started]);
  const times = [];
  for (const typed of QUERIES.flatMap((query) => [...query].map((_, last) => query.slice(0, last + 1)))) {
    await page.waitForTimeout(40);
    times.push(await page.getByRole('combobox').evaluate((/** @type {HTMLInputElement} */ input, value) => {
      const start = performance.now();
      input.value = value;
      input.dispatchEvent(new Event('input'));
      document.body.getBoundingClientRect();
      return performance.now() - start;
    }, typed));
  }
  report('keystroke', times);
  await page.keyboard.press('Escape');
}

/** @param {Page} page */
async function timeExpanding(page) {
  const time = await page.locator('.tree').first().evaluate(async (tree) => {
    const start = performance.now();
    await expandAll(tree);
    document.body.getBoundingClientRect();
    return performance.now() - start;
  });
  report('expand all', [time]);
}

/** From saving the spec to the first frame of the new page. @param {Page} page */
async function timeServing(page) {
  const [original, copy] = [readFileSync(spec, 'utf8'), join(scratch, 'spec.json')];
  writeFileSync(copy, original);
  const server = spawn(binary, ['serve', copy, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await page.addInitScript(() => addEventListener('DOMContentLoaded', () => requestAnimationFrame(() => (document.body.dataset.shown = String(Date.now())))));
  await page.goto(String(await once(server.stdout, 'data')).trim() + PAGE);
  const times = [];
  for (let edit = 0; edit < 7; edit += 1) {
    await page.waitForTimeout(1000);
    writeFileSync(copy, original.replace('Deployment enables declarative', `Edit ${edit}`));
    const saved = Date.now();
    // Looking for the text meanwhile would take a core.
    await page.waitForTimeout(2000);
    await page.getByText(`Edit ${edit}`).first().waitFor();
    times.push(Number(await page.locator('body').getAttribute('data-shown')) - saved);
  }
  report('save to new page', times);
  server.kill('SIGINT');
}

execFileSync(binary, ['build', spec, '-o', join(scratch, 'site')], { stdio: 'ignore' });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
const page = await browser.newPage();
await page.goto(pathToFileURL(join(scratch, 'site', PAGE)).href);
await timeSearch(page);
await timeExpanding(page);
await timeServing(page);
await browser.close();
rmSync(scratch, { recursive: true });
