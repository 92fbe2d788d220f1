// What surrounds the content: the theme switch, the sidebar and "On this page".
/* global html, all, recall, remember */

{
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (html.dataset.theme ? html.dataset.theme === 'dark' : systemIsDark.matches);
  for (const toggle of all('.theme-button')) {
    const showState = () => toggle.setAttribute('aria-pressed', String(isDark()));
    toggle.addEventListener('click', () => {
      html.dataset.theme = isDark() ? 'light' : 'dark';
      // Choosing what the system has is choosing to follow it again.
      if (isDark() === systemIsDark.matches) delete html.dataset.theme;
      remember('localStorage', 'theme', html.dataset.theme ?? null);
      showState();
    });
    systemIsDark.addEventListener('change', showState);
    showState();
  }
}

for (const sidebar of all('.sidebar')) {
  const chapters = all('details', sidebar);
  const nameOf = (/** @type {Element} */ chapter) => chapter.previousElementSibling?.textContent;
  const bringIntoView = () => {
    const [own, frame] = [sidebar.querySelector('[aria-current]')?.getBoundingClientRect(), sidebar.getBoundingClientRect()];
    if (own && (own.top < frame.top || own.bottom > frame.bottom)) sidebar.scrollTop += own.top - frame.top - frame.height / 3;
  };
  /** @type {{open: string[], top: number}} */
  const kept = JSON.parse(recall('sessionStorage', 'sidebar') ?? '{"open": [], "top": 0}');
  chapters.filter((chapter) => kept.open.includes(nameOf(chapter) ?? '')).forEach((chapter) => chapter.setAttribute('open', ''));
  requestAnimationFrame(() => {
    sidebar.scrollTop = kept.top;
    bringIntoView();
  });
  addEventListener('pagehide', () => {
    const open = chapters.filter((chapter) => chapter.hasAttribute('open')).map(nameOf);
    remember('sessionStorage', 'sidebar', JSON.stringify({ open, top: sidebar.scrollTop }));
  });

  for (const menu of all('.menu')) {
    const setOpen = (/** @type {boolean} */ isOpen) => {
      html.classList.toggle('menu-open', isOpen);
      menu.setAttribute('aria-expanded', String(isOpen));
      all('main').forEach((main) => (main.inert = isOpen));
      bringIntoView();
    };
    menu.setAttribute('role', 'button');
    menu.setAttribute('aria-expanded', 'false');
    menu.addEventListener('click', (event) => {
      event.preventDefault();
      setOpen(!html.classList.contains('menu-open'));
    });
    sidebar.addEventListener('click', ({ target }) => target instanceof HTMLElement && target.closest('a') && setOpen(false));
    addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false));
    matchMedia('(max-width: 54rem)').addEventListener('change', () => setOpen(false));
  }

  // The link to the entry at the top of the screen is marked: in "On this page" or, on a single page, in the sidebar.
  const links = all(html.dataset.layout === 'single' ? '.sidebar a' : '.contents a');
  const byId = new Map(links.map((link) => [link.getAttribute('href')?.slice(1), link]));
  const observer = new IntersectionObserver(
    (changes) => {
      /** @type {Element | null | undefined} */
      let entry = changes.findLast((change) => change.isIntersecting)?.target;
      while (entry && !byId.has(entry.id)) entry = entry.previousElementSibling;
      const link = byId.get(entry?.id);
      if (!link || link.hasAttribute('aria-current')) return;
      link.closest('nav')?.querySelector('[aria-current]')?.removeAttribute('aria-current');
      link.setAttribute('aria-current', 'location');
      link.closest('details')?.setAttribute('open', '');
      if (sidebar.contains(link)) bringIntoView();
    },
    { rootMargin: '-12% 0px -86% 0px' },
  );
  if (links.length) all('.entry').forEach((entry) => observer.observe(entry));
}
