from gm_tools.cli import main

raise SystemExit(main())
