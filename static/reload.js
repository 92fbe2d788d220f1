// Added to pages by `apiref serve`: reloads after a good build, and shows why a bad one failed.
{
  const site = document.currentScript?.dataset.site;
  const overlay = document.createElement('pre');
  overlay.setAttribute('role', 'alert');
  overlay.id = 'ui:error';
  overlay.style.cssText =
    'position:fixed;z-index:99;inset:auto 1rem 1rem;max-height:60vh;margin:0;padding:1rem;overflow:auto;' +
    'border-radius:8px;background:#3b0d0d;color:#fff;font:13px/1.5 monospace;white-space:pre-wrap';

  const follow = async () => {
    for (let seen = ''; ; ) {
      // A browser allows few connections to one server, so a tab that is out of sight gives up its own.
      if (document.hidden) await new Promise((wake) => document.addEventListener('visibilitychange', wake, { once: true }));
      try {
        /** @type {{state: string, site: string, error: string}} */
        const next = await (await fetch(`/__apiref/next?${seen}`)).json();
        if (next.site !== site) return location.reload();
        seen = next.state;
        overlay.textContent = next.error;
        if (next.error) document.body.append(overlay);
        else overlay.remove();
      } catch {
        await new Promise((wake) => setTimeout(wake, 1000));
      }
    }
  };
  follow();
}
