# `make hooks` installs these. They run the project's own tools, at the versions in constraints.txt.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: import-linter
        entry: .venv/bin/lint-imports
        language: system
        types: [python]
        pass_filenames: false
      - id: deno-lint
        name: deno lint
        entry: .venv/bin/deno lint
        language: system
        types: [javascript]
        pass_filenames: false
      - id: deno-fmt
        name: deno fmt
        entry: .venv/bin/deno fmt
        language: system
        types_or: [javascript, css, html]
        pass_filenames: false
      - id: deno-check
        name: deno check
        entry: .venv/bin/deno check --quiet bot/web/page benchmarks tests
        language: system
        types: [javascript]
        pass_filenames: false
