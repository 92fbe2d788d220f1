// Leads to the same page in the newest release, keeping the fragment.
{
  const [page, anchor] = (document.currentScript?.dataset.target ?? '').split('#');
  const own = location.hash.slice(1);
  // In the single layout, a field's path follows its type's anchor.
  const fragment = anchor && own && !own.includes('-') ? `${anchor}.${own}` : own || anchor;
  location.replace(page + location.search + (fragment ? `#${fragment}` : ''));
}
