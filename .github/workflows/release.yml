# A tag such as v0.3.0 publishes the Foundry module's zip, and the manifest that Foundry installs it from.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: pip install -e ".[test]"
      - name: Check that the tag is the version, which the manifest's address has in it
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import gm_tools; print(gm_tools.__version__)')"
      - name: Build
        run: python -m gm_tools.hosts.foundry.building.release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Play the engine that was built
        run: pytest -q -m end_to_end tests/browser
        env:
          GM_TOOLS_CI: "1"
      - name: Publish
        run: |
          notes="To install the module, paste this as the Manifest URL under Add-on Modules, Install Module in Foundry:

              $(jq -r .manifest dist/module.json)

          CHANGELOG.md says what is new."
          gh release create "$GITHUB_REF_NAME" dist/*.zip dist/module.json --verify-tag --notes "$notes"
        env:
          GH_TOKEN: ${{ github.token }}
