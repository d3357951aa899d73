"""The campaign file: records, the steps that changed them, and undo."""
