# Publishes the web page that a release has built.
#
# By default GitHub Pages accepts deployments from the default branch only, and a release runs on a tag.
# A workflow that is started by `workflow_run` runs on the default branch.
name: Page

on:
  workflow_run:
    workflows: [Release]
    types: [completed]

permissions:
  actions: read
  id-token: write
  pages: write

jobs:
  deploy:
    # A pull request could bring a workflow of its own with the name Release.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-24.04
    concurrency: page
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
