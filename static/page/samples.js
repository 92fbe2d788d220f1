// Examples: tabs that remember the reader's choice, copy and download, and the skeleton with every field.
/* global element, button, all, recall, remember, announce, copy, whenSeen, loadSearch, skeletonOf */

/** Each prepared group of examples, and how to show its tab of a given label. @type {[string, (label: string) => unknown][]} */
const sampleGroups = [];

/** @param {string} text @param {string} name */
function download(text, name) {
  const url = URL.createObjectURL(new Blob([text.endsWith('\n') ? text : `${text}\n`], { type: 'text/plain' }));
  element('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 1000);
}

/** A figure whose code is made when it is first shown. */
function skeletonFigure(/** @type {string} */ anchor) {
  const code = element('code', {}, 'Loading…');
  const caption = element('figcaption', {}, element('b', {}, 'All fields'), element('i', {}, 'generated'));
  const figure = element('figure', { 'data-language': 'yaml' }, caption, element('pre', { tabindex: '0' }, code));
  const fill = () => loadSearch().then((index) => code.replaceChildren(skeletonOf(index, anchor)));
  figure.addEventListener('shown', () => fill().catch(() => announce('The fields could not be loaded.')), { once: true });
  return figure;
}

whenSeen('.samples', (group) => {
  const { title = '', skeleton } = group.dataset;
  if (skeleton) group.append(skeletonFigure(skeleton));
  const figures = all('figure', group);
  const labels = figures.map((figure) => figure.querySelector('figcaption b')?.textContent ?? '');
  const origin = element('i');
  let current = 0;

  const show = (/** @type {number} */ chosen) => {
    current = chosen;
    figures.forEach((figure, position) => {
      figure.hidden = position !== chosen;
      tabs[position].setAttribute('aria-selected', String(position === chosen));
      tabs[position].tabIndex = position === chosen ? 0 : -1;
    });
    origin.textContent = figures[chosen].querySelector('figcaption i')?.textContent ?? '';
    figures[chosen].dispatchEvent(new Event('shown'));
  };
  const showLabel = (/** @type {string} */ label) => labels.includes(label) && show(labels.indexOf(label));
  const choose = (/** @type {number} */ chosen) => {
    const before = group.getBoundingClientRect().top;
    // Only the way to make a request is a preference. Other tabs are looked at and left.
    if (title === 'Request') {
      remember('localStorage', 'tab', labels[chosen]);
      sampleGroups.filter(([other]) => other === title).forEach(([, showOwn]) => showOwn(labels[chosen]));
    }
    show(chosen);
    scrollBy(0, group.getBoundingClientRect().top - before);
    tabs[chosen].focus({ preventScroll: true });
  };
  const tabs = labels.map((label, position) => button(label, () => choose(position), { role: 'tab', title: label }));
  const list = element('div', { role: 'tablist', 'aria-label': title }, ...tabs);
  list.addEventListener('keydown', ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
    if (step) choose((current + step) % tabs.length);
  });

  const text = () => figures[current].querySelector('pre')?.textContent ?? '';
  const fileName = () => `${group.closest('.entry')?.id}.${figures[current].dataset.language}`;
  const actions = [button('Copy', () => copy(text(), title))];
  if (title === 'Example') actions.push(button('Download', () => download(text(), fileName())));
  group.prepend(element('div', { class: labels.join('   ').length > 24 ? 'tabs many' : 'tabs' }, element('b', {}, title), list, origin, ...actions));
  group.classList.add('tabbed');
  sampleGroups.push([title, showLabel]);
  show(0);
  if (title === 'Request') showLabel(recall('localStorage', 'tab') ?? '');
});
