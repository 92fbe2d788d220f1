// The search dialog. It opens at once, and what is typed meanwhile waits for the index.
/* global html, element, all, loadScript, loadData, SearchIndex, search, summaryOf */
/* exported loadSearch */

/** @type {SearchIndex | undefined} */
let searchIndex;

async function loadSearch() {
  const [data] = await Promise.all([loadData('search'), loadScript(`assets/search.js?v=${html.dataset.version}`)]);
  return (searchIndex ??= new SearchIndex(data));
}

{
  const HINT = 'A name, a path such as kind.spec.field, or words. Enter opens, Tab completes.';
  const input = element('input', {
    type: 'text',
    role: 'combobox',
    placeholder: 'Search types, fields and operations',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    'aria-label': 'Search',
    'aria-autocomplete': 'list',
    'aria-controls': 'ui:hits',
    'aria-expanded': 'false',
  });
  const list = element('div', { id: 'ui:hits', role: 'listbox', 'aria-label': 'Results', tabindex: '-1' });
  const status = element('p', { role: 'status' }, HINT);
  const dialog = element('dialog', { class: 'search', 'aria-label': 'Search' }, input, list, status);
  /** @type {Hit[]} */
  let hits = [];
  let chosen = 0;

  const choose = (/** @type {number} */ position) => {
    list.children[chosen]?.setAttribute('aria-selected', 'false');
    chosen = position;
    list.children[chosen]?.setAttribute('aria-selected', 'true');
    if (hits.length) input.setAttribute('aria-activedescendant', `ui:hit-${chosen}`);
    else input.removeAttribute('aria-activedescendant');
  };

  /** @param {Hit} hit @param {number} position */
  const option = (hit, position) =>
    element(
      'a',
      { id: `ui:hit-${position}`, role: 'option', href: hit.href, tabindex: '-1', 'aria-selected': 'false' },
      element('b', {}, hit.title),
      element('small', {}, hit.place),
      element('span', { class: 'badge' }, hit.sort),
      element('p', {}, summaryOf(hit.text)),
    );

  const update = () => {
    if (!searchIndex) return;
    hits = search(searchIndex, input.value, all('.definition')[0]?.id);
    list.replaceChildren(...hits.map(option));
    list.hidden = !hits.length;
    input.setAttribute('aria-expanded', String(hits.length > 0));
    status.textContent = hits.length || !input.value.trim() ? HINT : 'Nothing matches.';
    choose(0);
    list.scrollTop = 0;
  };

  const open = () => {
    if (dialog.open) return;
    document.body.append(dialog);
    dialog.showModal();
    input.select();
    list.hidden = !hits.length;
    if (!searchIndex) loadSearch().then(update, () => (status.textContent = 'The search index could not be loaded.'));
  };

  input.addEventListener('input', update);
  input.addEventListener('keydown', async (event) => {
    const step = { ArrowDown: 1, ArrowUp: hits.length - 1 }[event.key];
    const completion = hits[chosen]?.completion;
    if (step !== undefined && hits.length) {
      event.preventDefault();
      choose((chosen + step) % hits.length);
      list.children[chosen].scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Tab' && !event.shiftKey && completion) {
      event.preventDefault();
      input.value = completion;
      update();
    } else if (event.key === 'Enter' && !event.isComposing) {
      event.preventDefault();
      if (!searchIndex) await loadSearch().then(update);
      all('a', list)[chosen]?.click();
    }
  });
  dialog.addEventListener('click', ({ target }) => {
    const link = target instanceof Element ? target.closest('a') : null;
    if (target === dialog || link) dialog.close();
    // A link to where the reader already is changes nothing, so the place is shown again.
    if (link?.href === location.href) dispatchEvent(new HashChangeEvent('hashchange'));
  });
  all('.search-button').forEach((opener) => opener.addEventListener('click', open));
  addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select, [contenteditable]');
    const hasModifier = event.ctrlKey || event.metaKey;
    if ((event.key === '/' && !isTyping && !hasModifier) || (event.key.toLowerCase() === 'k' && hasModifier)) {
      event.preventDefault();
      open();
    }
  });
}
