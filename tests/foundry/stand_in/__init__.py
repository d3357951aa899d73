"""A stand-in for the documented parts of Foundry VTT that the module uses. `night.py` drives it."""
