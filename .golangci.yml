version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming
    usetesting:
      # Some things must outlive the test's own context, to be stopped in order.
      context-background: false
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Every export needs a comment, but how it is worded and grouped is up to its writer.
      - linters: [revive]
        text: should be of the form|should have its own declaration
      # A test reads better for naming its values, even if they never vary.
      - linters: [unparam]
        path: _test\.go

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/cango

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
