"""Starter macros, shipped as package data."""
