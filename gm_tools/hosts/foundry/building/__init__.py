"""Builds the browser engine that goes into the module. Nothing that it fetches is part of the project."""
