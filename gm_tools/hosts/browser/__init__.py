"""The host that runs in a worker in the GM's browser. docs/browser-engine.md describes it."""
