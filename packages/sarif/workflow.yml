# Copy this to .github/workflows/contract.yml. It expects contract.yaml at the top of the default branch, and cape-r
# among the project's devDependencies.
name: Contract

on: pull_request

permissions:
  actions: read # the upload needs it in a private repository
  contents: read
  security-events: write

jobs:
  contract:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install bubblewrap, so that checks run in a sandbox
        run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - name: Judge the branch by the base's contract
        env:
          BASE: origin/${{ github.base_ref }}
        run: |
          git show "$BASE:contract.yaml" > "$RUNNER_TEMP/contract.yaml"
          npx cape-r validate --base "$BASE" --contract "$RUNNER_TEMP/contract.yaml" --sarif cape-r.sarif
      # A private repository without code scanning refuses the upload. The step above has judged already.
      - if: ${{ !cancelled() && hashFiles('cape-r.sarif') != '' }}
        continue-on-error: true
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cape-r.sarif
          category: cape-r
