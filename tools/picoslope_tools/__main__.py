from picoslope_tools.cli import main

raise SystemExit(main())
