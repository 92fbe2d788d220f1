// The release switcher and the banner. Both read one file at the site's top, so old pages never need rewriting.
/* global html, element, all, loadData, fragment */

/** The same place in another release. Its overview forwards there, or says that it has no such thing. */
function placeIn(/** @type {string} */ release) {
  const own = all('.entry')[0]?.id ?? '';
  const wanted = fragment().startsWith('ui:') ? '' : fragment();
  const isFromAnchor = html.dataset.layout === 'single' || document.getElementById(wanted.split('.')[0])?.matches(':not(.row)');
  const isOverview = own === 'api-overview';
  const place = wanted && (isFromAnchor || isOverview) ? wanted : [isOverview ? '' : own, wanted].filter(Boolean).join('.');
  return `../${encodeURIComponent(release)}/index.html${place && `#${place}`}`;
}

async function showReleases(/** @type {string} */ own) {
  /** @type {string[]} Newest first. */
  const releases = await loadData('releases', '../releases.js');
  const options = [...new Set([...releases, own])].map((name) => new Option(name, name, name === own, name === own));
  const switcher = element('select', { class: 'release', 'aria-label': 'Release' }, ...options);
  switcher.addEventListener('change', () => location.assign(placeIn(switcher.value)));
  // Coming back must not show the release that was left for.
  addEventListener('pageshow', () => (switcher.value = own));
  all('.release')[0]?.replaceWith(switcher);
  if (releases[0] === own) return;
  const link = element('a', { href: placeIn(releases[0]) }, `See this in ${releases[0]}`);
  for (const name of ['pointerdown', 'focus', 'click']) link.addEventListener(name, () => (link.href = placeIn(releases[0])));
  all('main')[0]?.prepend(element('p', { class: 'banner' }, `This is ${own}, an older release. `, link, '.'));
}

// A release's folder also works on its own, without the file above it.
if (html.dataset.release) showReleases(html.dataset.release).catch(() => {});
