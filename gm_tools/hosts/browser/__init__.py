"""The host that runs in a worker in the GM's browser. docs/developers/browser-engine.md describes it."""
