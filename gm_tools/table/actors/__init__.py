"""Purses and skills that are those of actors in Foundry. docs/foundry-sheets-design.md gives the reasoning."""
