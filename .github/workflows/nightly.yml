name: Nightly
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/jobs.yml
    with:
      jobs: '["long", "race-all", "browser-all", "newest-go-redis", "libraries"]'
