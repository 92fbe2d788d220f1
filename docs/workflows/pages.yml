# Publishes the reference that apiref.toml describes. Copy it to .github/workflows/, choose "GitHub Actions" as the
# source in the Pages settings, and set the repository variable APIREF_GIT to the URL that you install apiref from.
name: API reference
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Releases may be tags.
      - run: cargo install --locked --git "$APIREF_GIT" apiref
        env:
          APIREF_GIT: ${{ vars.APIREF_GIT }}
      - run: apiref build --strict
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - uses: actions/deploy-pages@v4
