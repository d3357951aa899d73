"""Plays a round, and saves a shared screen with a player's phone beside it as table.png.

It needs Chromium and Pillow. The font is the first Palatino that the machine has, such as Debian's fonts-texgyre.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from foundry.stand_in.night import BROWSER  # noqa: E402
from helpers import Gm  # noqa: E402
from table.stage import SCREEN, Stage, player  # noqa: E402

from gm_tools.app.requests import Reached  # noqa: E402

HEIGHT, BEZEL, GAP = 720, 10, 24
# Each player's purse, and their d8, d6 and d4.
PLAYERS = {
    "Bram": (64, "5 6 2"),
    "Old Tobin": (212, "3 4 4"),
    "Sable": (480, "7 3 3"),
    "Dara": (95, "2 1 3"),
    "Mira": (120, "8 5 4"),
    "Cole": (38, "6 2 1"),
}


def play(gm: Gm) -> None:
    gm.hub.answer(Reached("web", 0))
    for name, (purse, dice) in PLAYERS.items():
        gm(f'/purse "{name}" {purse}', f'/rig "{name}" {dice}')
    gm(f"/play gambit {', '.join(PLAYERS)} 5", "check all", "check all", "raise 10", "call all")


def framed(stage: Stage, radius: int) -> Image.Image:
    """The page in a dark bezel with round corners."""
    page = Image.open(io.BytesIO(stage.page.screenshot()))
    device = Image.new("RGBA", (page.width + 2 * BEZEL, page.height + 2 * BEZEL))
    ImageDraw.Draw(device).rounded_rectangle((0, 0, device.width - 1, device.height - 1), radius, "#0b0908", "#6b6258")
    glass = Image.new("L", page.size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, page.width - 1, page.height - 1), radius - BEZEL, 255)
    device.paste(page, (BEZEL, BEZEL), glass)
    return device


with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    gm = Gm(Path(home) / "picture.db")
    play(gm)
    browser = playwright.chromium.launch(executable_path=BROWSER)
    screen = framed(Stage(browser, gm, SCREEN, (1200, HEIGHT), color_scheme="dark"), 16)
    phone = framed(Stage(browser, gm, player("Mira"), (360, HEIGHT), color_scheme="light"), 30)
    gm.close()

picture = Image.new("RGBA", (screen.width + GAP + phone.width, screen.height))
picture.paste(screen)
picture.paste(phone, (screen.width + GAP, 0))
# A palette keeps the file small. Its last colour is for what is clear.
colours = picture.convert("RGB")
small = colours.quantize(palette=colours.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4))
small.paste(255, mask=picture.getchannel("A").point(lambda alpha: 255 - alpha))
small.save(DOCS / "table.png", optimize=True, transparency=255)
