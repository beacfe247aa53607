"""Pictures that are sharp on a high-density screen, and small in a saved notebook."""

import io

from PIL import Image

from regression_kit.display.text import in_a_notebook

DENSITY = 2  # pixels of a picture to each pixel of the page


def sharpen_figures() -> None:
    """In a notebook, draw figures at twice the density and show them at their usual size."""
    if in_a_notebook():
        from matplotlib import pyplot
        from matplotlib_inline.config import InlineBackend

        InlineBackend.instance().figure_formats = {"retina"}
        if "inline" in (backend := pyplot.get_backend()):
            # After each cell pyplot redraws its windows. Here there are none, and nobody sees it.
            pyplot.switch_backend(backend)
            pyplot.uninstall_repl_displayhook()


def encoded(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def small_png(picture: Image.Image) -> bytes:
    """Return a PNG with a palette of 256 colours, which is a third of the size."""
    white = Image.new("RGBA", picture.size, "white")
    flat = Image.alpha_composite(white, picture.convert("RGBA")).convert("RGB")
    # This method keeps rare colours, such as a single marker's, and leaves white white.
    return encoded(flat.quantize(256, Image.Quantize.MAXCOVERAGE), "png")
