# Run it by hand, from the Actions tab. See docs/pocket.md.
name: Publish the pocket edition

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: Install
        run: python -m pip install --editable .
      - name: Build
        run: python -m tools.publish build dist/site
      # Re-running the job may not upload a name again, so each artifact's has the attempt in it.
      - run: cp dist/site/terc.zip dist/terc-${{ github.run_attempt }}.zip
      # Before Pages, which fails until it has been switched on.
      - name: Offer the zip
        id: zip
        uses: actions/upload-artifact@v7
        with:
          path: dist/terc-${{ github.run_attempt }}.zip
          archive: false
      - uses: actions/upload-pages-artifact@v4
        with:
          name: pages-${{ github.run_attempt }}
          path: dist/site
      - name: Publish on Pages
        id: pages
        uses: actions/deploy-pages@v5
        with:
          artifact_name: pages-${{ github.run_attempt }}
      - name: Show the address
        if: ${{ !cancelled() && steps.zip.outcome == 'success' }}
        run: python -m tools.publish summary
        env:
          OUTCOME: ${{ steps.pages.outcome }}
          ADDRESS: ${{ steps.pages.outputs.page_url }}
