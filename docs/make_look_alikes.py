"""Writes gm_tools/look_alikes.py from Unicode's confusables. It needs `pip install confusable-homoglyphs`."""

import textwrap
import unicodedata
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path

from confusable_homoglyphs.confusables import is_confusable

SOURCE = f"confusable-homoglyphs {version('confusable-homoglyphs')}"
HEAD = f'''"""The letters of other scripts that look like each Latin one. Written by docs/make_look_alikes.py.

From the confusables of Unicode Technical Standard 39, as {SOURCE} has them.
The data is copyright Unicode, Inc., under the licence in look_alikes.license.
"""

# fmt: off
LOOK_ALIKES = {{
'''

alike = defaultdict(str)
for letter in map(chr, range(0x80, 0x20000)):
    # Normalization deals with the letters that have a decomposition.
    if letter.isalnum() and not unicodedata.decomposition(letter):
        for found in is_confusable(letter) or ():
            for latin in [each["c"] for each in found["homoglyphs"] if each["c"].isascii() and each["c"].isalpha()][:1]:
                alike[latin.lower()] += letter

rows = []
for latin, letters in sorted(alike.items()):
    escaped = " ".join(ascii(letter)[1:-1] for letter in letters)
    lines = [f'"{line.replace(" ", "")}"' for line in textwrap.wrap(escaped, 118)]
    rows.append(f'    "{latin}": ' + "\n        ".join(lines) + ",\n")
(Path(__file__).parents[1] / "gm_tools/look_alikes.py").write_text(f"{HEAD}{''.join(rows)}}}\n", encoding="utf-8")
