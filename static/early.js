// Runs before the first paint, so that the chosen theme never flashes.
document.documentElement.classList.add('js');
try {
  const theme = localStorage.getItem('apiref:theme');
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Where storage is blocked, the system's theme stands.
}
