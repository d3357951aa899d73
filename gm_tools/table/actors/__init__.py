"""Purses and skills that are those of actors in Foundry. See docs/developers/foundry-sheets-design.md."""
