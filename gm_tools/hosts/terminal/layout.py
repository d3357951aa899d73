"""What the prompt draws: the line being typed, its menu of completions, and the rows below it.

A session's own layout has three times the windows, and every one is measured for each key that is pressed.
"""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_done, renderer_height_is_known
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import (
    AnyContainer,
    BufferControl,
    CompletionsMenu,
    ConditionalContainer,
    Dimension,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import HighlightSelectionProcessor
from prompt_toolkit.widgets import SearchToolbar

PROMPT = "> "
_MOST_MENU_ROWS = 16


def layout_for(session: PromptSession[str], below: Callable[[], StyleAndTextTuples]) -> Layout:
    search = SearchToolbar(session.search_buffer)
    typed = BufferControl(
        session.default_buffer,
        input_processors=[HighlightSelectionProcessor()],
        include_default_input_processors=False,
        search_buffer_control=search.control,
        preview_search=True,
    )
    line = Window(
        typed,
        height=lambda: Dimension(min=0 if session.app.is_done else session.reserve_space_for_menu),
        get_line_prefix=lambda row, wraps: [] if row or wraps else [("bold", PROMPT)],
        wrap_lines=True,
    )
    menu = Float(CompletionsMenu(_MOST_MENU_ROWS, scroll_offset=1), xcursor=True, ycursor=True, transparent=True)
    foot = Window(FormattedTextControl(below), dont_extend_height=True)
    rows: list[AnyContainer] = [
        FloatContainer(line, [menu]),
        search,
        ConditionalContainer(foot, ~is_done & renderer_height_is_known),
    ]
    return Layout(HSplit(rows), line)
