// The field tree: types open in place, to any depth, from this page or from data that all pages share.
/* global element, button, all, loadData, announce, copy, whenSeen */
/* exported openDetails, pathOf, findField, showAllFields */

/** "Expand all" stops here, as some schemas are exponentially large when they are spelled out. */
const MOST_ROWS_EXPANDED = 4000;

/** Each type's fields, as they are before anything in them is opened. @type {Map<string, Promise<Element>>} */
const pristineTrees = new Map();
/** @type {WeakMap<Element, Promise<void>>} */
const filling = new WeakMap();

const watchLongText = whenSeen('.long', (text) => {
  if (text.scrollHeight <= text.clientHeight + 24) return text.classList.add('whole');
  const showAll = (/** @type {HTMLElement} */ pressed) => {
    text.classList.add('whole');
    pressed.remove();
  };
  const more = button('Show more', showAll, { class: 'show-more' });
  // Taking the focus would show the text and move the button away before the click ends.
  more.addEventListener('mousedown', (event) => event.preventDefault());
  text.append(more);
});

/** @param {string} anchor @param {string} chunk */
async function readTree(anchor, chunk) {
  const tree = element('div', { class: 'tree' });
  const own = document.getElementById(anchor)?.querySelector(':scope > .tree');
  // The markup is the site's own, made by the same template as this page's.
  tree.innerHTML = own?.innerHTML ?? (await loadData(`fields-${chunk}`))[anchor];
  all('details[data-type] > .tree, .copy-link, .show-more', tree).forEach((added) => added.remove());
  all('details[data-type]', tree).forEach((details) => details.removeAttribute('open'));
  all('.marked, .whole', tree).forEach((changed) => changed.classList.remove('marked', 'whole'));
  return tree;
}

/** A row's permalink. Where the page describes the same field again, only one of the two has it as its id. */
function pathOf(/** @type {HTMLElement} */ row) {
  return row.dataset.path ?? row.id;
}

/** The path that the fields inside an element follow. It is empty where they have no permalinks. */
function pathAbove(/** @type {Element} */ inside) {
  const field = inside.closest('.row.field');
  if (field instanceof HTMLElement) return pathOf(field).replace(/~~\d+$/, '');
  const entry = inside.closest('.definition');
  const beside = entry?.querySelector(':scope > .tree .row.field[id]')?.id;
  return beside === undefined ? entry?.id : beside.slice(0, Math.max(0, beside.lastIndexOf('.')));
}

/** Gives the fields of a copied tree the paths of the place where it now stands. */
function assignPaths(/** @type {Element} */ tree) {
  for (const row of all('.row[id]', tree)) {
    const key = row.id.slice(row.id.lastIndexOf('.') + 1);
    const above = pathAbove(row.parentElement ?? tree);
    const name = row.querySelector('.name');
    row.removeAttribute('id');
    row.dataset.key = key;
    if (above === undefined || (!above && row.closest('.operation'))) {
      row.dataset.path = '';
      name?.replaceWith(element('span', { class: 'name' }, name.textContent ?? ''));
    } else {
      row.dataset.path = above ? `${above}.${key}` : key;
      if (!document.getElementById(row.dataset.path)) row.id = row.dataset.path;
      name?.setAttribute('href', `#${row.dataset.path}`);
    }
  }
}

/** Opens a `<details>`, with the fields of its type if it has one. */
function openDetails(/** @type {HTMLElement} */ details) {
  const { type, chunk = '' } = details.dataset;
  const fill = async (/** @type {string} */ anchor) => {
    const pristine = pristineTrees.get(anchor) ?? readTree(anchor, chunk);
    pristineTrees.set(anchor, pristine);
    try {
      const tree = /** @type {Element} */ ((await pristine).cloneNode(true));
      details.querySelector(':scope > p')?.setAttribute('hidden', '');
      details.append(tree);
      assignPaths(tree);
      watchLongText(tree);
    } catch {
      // The link to the type's own page stays, and the next click tries again.
      pristineTrees.delete(anchor);
      filling.delete(details);
      announce('The fields could not be loaded.');
    }
  };
  const filled = filling.get(details) ?? (type ? fill(type) : Promise.resolve());
  filling.set(details, filled);
  return filled.then(() => details.setAttribute('open', ''));
}

document.addEventListener('click', (event) => {
  const details = event.target instanceof Element && event.target.closest('summary')?.parentElement;
  if (details instanceof HTMLDetailsElement && details.dataset.type && !details.open) {
    event.preventDefault();
    openDetails(details);
  }
});

/** Whether a type is already open above this place, so that opening it again would never end. */
function isRecursive(/** @type {HTMLElement} */ details) {
  const type = CSS.escape(details.dataset.type ?? '');
  return Boolean(type && details.parentElement?.closest(`[data-type="${type}"], [data-fields="${type}"]`));
}

/**
 * The field with this key directly inside a row or a type, looking through alternatives.
 * @param {Element} holder @param {string} key @returns {Promise<HTMLElement | undefined>}
 */
async function findField(holder, key) {
  const holders = [holder];
  for (const next of holders) {
    const closed = all(':scope > details[data-type]:not([open])', next).filter((details) => next === holder || !isRecursive(details));
    await Promise.all(closed.map(openDetails));
    const rows = all(':scope > .tree > .row, :scope > details > .tree > .row', next);
    const found = rows.find((row) => row.matches('.field') && (row.dataset.key ?? row.id.split('.').pop()) === key);
    if (found) return found;
    if (holders.length < 200) holders.push(...rows.filter((row) => !row.matches('.field')));
  }
  return undefined;
}

async function expandAll(/** @type {Element} */ tree) {
  const before = tree.querySelectorAll('.row').length;
  const tried = new Set();
  for (;;) {
    const closed = all('.row > details:not([open])', tree).filter((details) => !tried.has(details) && !isRecursive(details));
    if (!closed.length) return;
    if (tree.querySelectorAll('.row').length - before > MOST_ROWS_EXPANDED) return announce('There is more. Press again to go on.', 4000);
    const wave = closed.slice(0, 200);
    wave.forEach((details) => tried.add(details));
    await Promise.all(wave.map(openDetails));
  }
}

function showAllFields(showAll = true) {
  document.body.classList.toggle('required-only', !showAll);
  all('.controls [aria-pressed]').forEach((toggle) => toggle.setAttribute('aria-pressed', String(!showAll)));
}

whenSeen('.controls', (controls) => {
  const tree = controls.nextElementSibling ?? controls;
  const isFiltered = () => document.body.classList.contains('required-only');
  controls.append(button('Required only', () => showAllFields(isFiltered()), { 'aria-pressed': String(isFiltered()) }));
  if (tree.querySelector('.row > details')) {
    const collapse = () => all('.row > details[open]', tree).forEach((details) => details.removeAttribute('open'));
    controls.append(button('Expand all', () => expandAll(tree)), button('Collapse all', collapse));
  }
});

// One button follows the pointer and the focus from row to row, so that no page needs thousands.
const copyLink = button('Copy link', (pressed) => copy(new URL(pressed.parentElement?.querySelector('a.name')?.getAttribute('href') ?? '', location.href).href, 'Link'), { class: 'copy-link' });
for (const name of ['pointerover', 'focusin']) {
  document.addEventListener(name, ({ target }) => {
    const head = target instanceof Element && target.closest('.row')?.querySelector(':scope > .head:has(a.name)');
    if (head && copyLink.parentElement !== head && document.activeElement !== copyLink) head.append(copyLink);
  });
}
