"""What Foundry's server leaves of a message's HTML."""

from html import escape
from html.parser import HTMLParser

_TAGS = """a b br button code details div em h1 h2 h3 h4 hr i img input li ol p pre section span strong summary
    table td th tr ul"""
_ATTRIBUTES = "class id title style role hidden dir lang tabindex href type name value disabled src alt"


class _Cleaner(HTMLParser):
    def __init__(self):
        super().__init__()
        self.kept = []

    def handle_starttag(self, tag, attributes):
        if tag in _TAGS.split():
            allowed = (
                f' {name}="{escape(value or "")}"'
                for name, value in attributes
                if name in _ATTRIBUTES.split() or name.startswith(("data-", "aria-"))
            )
            self.kept.append(f"<{tag}{''.join(allowed)}>")

    def handle_endtag(self, tag):
        if tag in _TAGS.split():
            self.kept.append(f"</{tag}>")

    def handle_data(self, text):
        self.kept.append(escape(text, quote=False))


def sanitised(html):
    cleaner = _Cleaner()
    cleaner.feed(html)
    cleaner.close()
    return "".join(cleaner.kept)
