version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # These return Python's exceptions, which are values that a caller may not need.
      exclude-functions: ["(*gilscope/python/object.Thread).Try", "(*gilscope/python/object.Thread).Split"]
    errorlint:
      comparison: false # io.Reader's contract is to return io.EOF itself
    exhaustive:
      default-signifies-exhaustive: true
      # Switches on these pick out a few values and leave the rest.
      ignore-types: '\b(reflect\.Kind|trace\.(Kind|Reason|State|Ending)|spec\.(Fate|Priority|Profile)|analysis\.FindingKind|interp\.tickStage)$'
    lll:
      line-length: 140
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: var-naming
        - name: receiver-naming
        - name: indent-error-flow
        - name: superfluous-else
        - name: unreachable-code
  exclusions:
    presets: [std-error-handling]
    paths: [web/node_modules]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
