version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert]
  settings:
    staticcheck:
      # The stage packages are named after their folders, underscores included.
      checks: [all, -ST1003]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
