# Puts a pull request's API changes in the job's summary, and fails on a breaking one. Copy it to .github/workflows/,
# and set the repository variable APIREF_GIT to the URL that you install apiref from.
name: API diff
on: pull_request
permissions:
  contents: read
jobs:
  diff:
    runs-on: ubuntu-latest
    env:
      SPEC: config/crd/bases
      APIREF_GIT: ${{ vars.APIREF_GIT }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: cargo install --locked --git "$APIREF_GIT" apiref
      - run: apiref diff "git:origin/$GITHUB_BASE_REF:$SPEC" "$SPEC" --format markdown --fail-on breaking >>"$GITHUB_STEP_SUMMARY"
