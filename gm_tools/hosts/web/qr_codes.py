"""An address as a QR code."""

from io import BytesIO, StringIO


def as_text(address: str) -> str:
    """In block characters, which stand for the light squares. The prompt draws such lines white on black."""
    import segno

    segno.make_qr(address).terminal(text := StringIO(), compact=True)
    return text.getvalue().rstrip("\n")


def as_picture(address: str) -> bytes:
    import segno

    segno.make_qr(address).save(picture := BytesIO(), kind="svg", light="white", omitsize=True)
    return picture.getvalue()
