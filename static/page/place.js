// Where the reader is: permalinks, anchors that live on other pages, and the place kept over a reload.
/* global html, all, loadData, recall, remember, announce, openDetails, pathOf, findField, showAllFields */
/* exported fragment */

function fragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/**
 * Follows a path from the longest part of it that is on the page, opening types on the way.
 * @param {string} path @returns {Promise<{nearest?: HTMLElement, isExact: boolean}>}
 */
async function locate(path) {
  const steps = path.split('.');
  let known = steps.length;
  while (known > 0 && !document.getElementById(steps.slice(0, known).join('.'))) known -= 1;
  const start = known ? document.getElementById(steps.slice(0, known).join('.')) : all('.definition')[0];
  // An alias is an empty element at the top of its type.
  let nearest = (start?.matches('.definition > span') ? start.parentElement : start) ?? undefined;
  for (const [position, key] of steps.slice(known).entries()) {
    const next = nearest && (await findField(nearest, key));
    if (!next) return { nearest: known + position ? nearest : undefined, isExact: false };
    nearest = next;
  }
  return { nearest, isExact: true };
}

function mark(/** @type {HTMLElement} */ target) {
  all('.marked').forEach((earlier) => earlier.classList.remove('marked'));
  target.classList.add('marked');
  for (let above = target.parentElement; above; above = above.parentElement) {
    if (above instanceof HTMLDetailsElement) above.open = true;
  }
  // Deep in a tree, the fields above are out of sight, so the marked row says its whole path.
  const steps = target.matches('.definition .row') ? pathOf(target).split('.').slice(0, -1) : [];
  const shown = steps.filter((step, position) => position || !document.getElementById(step)?.matches('.entry'));
  if (shown.length) target.querySelector('.head')?.setAttribute('data-above', `${shown.join('.')}.`);
  if (target.matches('.folded')) target.querySelector('details')?.setAttribute('open', '');
  if (target.matches('.row')) target.querySelector(':scope > .long')?.classList.add('whole');
  target.querySelector(':scope > .whole > .show-more')?.remove();
  if (target.matches('.row') && !target.checkVisibility()) showAllFields();
}

/** The overview answers for every anchor of the reference. Says whether another page has this one. */
async function forward(/** @type {string} */ wanted) {
  if (html.dataset.layout !== 'pages' || !document.getElementById('api-overview')) return false;
  const anchor = wanted.split('.')[0];
  /** @type {[string, string[]][]} */
  const pages = await loadData('anchors');
  const page = pages.slice(1).find(([, anchors]) => anchors.includes(anchor))?.[0];
  if (page) location.replace(page + location.hash);
  return Boolean(page);
}

async function showFragment(scroll = true) {
  const wanted = fragment();
  if (!wanted || wanted.startsWith('ui:')) return;
  const { nearest, isExact } = await locate(wanted);
  if (wanted !== fragment() || (!nearest && (await forward(wanted)))) return;
  if (!isExact) announce(`“${wanted}” is not in ${html.dataset.release ?? 'this reference'}.`, 10000);
  if (!nearest) return;
  mark(nearest);
  if (!scroll) return;
  nearest.scrollIntoView();
  // Entries near it are laid out only now, and may push it away.
  requestAnimationFrame(() => requestAnimationFrame(() => wanted === fragment() && nearest.scrollIntoView()));
  if (nearest.matches('.row') && !document.querySelector('dialog[open]')) {
    const quietly = { preventScroll: true, focusVisible: false };
    all('a.name', nearest)[0]?.focus(quietly);
  }
}

// A click on a field's name keeps the page still, and marks this very row even where another has the id.
document.addEventListener('click', (event) => {
  const name = event.target instanceof Element && event.target.closest('a.name');
  const row = name && name.closest('.row');
  if (!(row instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (fragment() !== pathOf(row)) history.pushState(null, '', `#${pathOf(row)}`);
  mark(row);
});

// An operation that the reader opens becomes the place to link to.
document.addEventListener('click', ({ target }) => {
  const operation = target instanceof Element && target.closest('.folded > details:not([open]) > summary')?.closest('.folded');
  if (operation) history.replaceState(null, '', `#${operation.id}`);
});

/** The way to a `<details>` from its entry, as the position of each on the way among those beside it. */
function routeTo(/** @type {HTMLElement} */ details) {
  const route = [];
  /** @type {Element} */
  let inner = details;
  while (!inner.matches('.entry')) {
    const outer = inner.parentElement?.closest('details, .entry') ?? document.body;
    route.unshift(detailsInside(outer).indexOf(/** @type {HTMLElement} */ (inner)));
    inner = outer;
  }
  return { entry: inner.id, route };
}

/** @param {Element} outer */
function detailsInside(outer) {
  return all('details', outer).filter((details) => details.parentElement?.closest('details, .entry') === outer);
}

const placeKey = `place:${location.pathname}`;

addEventListener('pagehide', () => {
  const open = all('.entry details[open]').filter((details) => details.dataset.type || details.matches('.folded > *, .row > *'));
  const top = all('.entry').find((entry) => entry.getBoundingClientRect().bottom > 0);
  const place = { hash: location.hash, open: open.slice(0, 300).map(routeTo), top: top?.id, offset: top?.getBoundingClientRect().top };
  remember('sessionStorage', placeKey, JSON.stringify(place));
});

/** After a reload or a step back, opens what was open and scrolls to where the reader was. */
async function restorePlace() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  /** @type {{hash: string, open: {entry: string, route: number[]}[], top?: string, offset: number} | null} */
  const place = JSON.parse(recall('sessionStorage', placeKey) ?? 'null');
  if (!place || !navigation || navigation.type === 'navigate' || place.hash !== location.hash) return showFragment();
  for (const { entry, route } of place.open) {
    /** @type {HTMLElement | null | undefined} */
    let details = document.getElementById(entry);
    for (const position of route) details = details && detailsInside(details)[position];
    if (details) await openDetails(details);
  }
  await showFragment(false);
  const top = document.getElementById(place.top ?? '');
  if (top) scrollBy(0, top.getBoundingClientRect().top - place.offset);
}

addEventListener('hashchange', () => showFragment());
restorePlace();
