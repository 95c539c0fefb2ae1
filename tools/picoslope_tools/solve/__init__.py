"""`picoslope solve`: finds proof runs. docs/levels.md says what it keeps to."""
