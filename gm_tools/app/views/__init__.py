"""What one user is shown: the table, their own buttons and their own secrets, as plain data."""

from gm_tools.app.views.shapes import Button, View

__all__ = ["Button", "View"]
