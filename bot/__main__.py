"""`python -m bot` is the `paper-soccer` command."""

from bot.cli import main

raise SystemExit(main())
