"""An address for sharing. A chat never sees a fragment, so it cannot preview the page's own."""

import re
from html import escape

from fastapi import Request
from fastapi.responses import HTMLResponse

from app.web.routes import HEADERS

_LOGO = "static/preview.png"
# The addresses are relative, so that they hold behind a proxy that adds a prefix.
_PAGE = """<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <meta name="robots" content="noindex" />
    <title>{title}</title>
    <meta name="description" content="{description}" />
    <meta property="og:type" content="website" />
    <meta property="og:site_name" content="Cutline" />
    <meta property="og:title" content="{title}" />
    <meta property="og:description" content="{description}" />
    <meta property="og:image" content="{image}" />
    <meta name="twitter:card" content="{card}" />
    <link rel="icon" href="{root}static/icon.svg" />
    <script type="module" src="{root}static/preview.js"></script>
  </head>
  <body>
    <a href="{root}#/{view}">Open {title}</a>
  </body>
</html>
"""


def preview_page(
    request: Request, view: str, title: str, description: str, image: str | None = None
) -> HTMLResponse:
    """It sends a browser on to the page's `view`. `image` is a path from the server's root."""
    texts = {
        "title": title,
        "description": description,
        "image": _public_root(request) + (image or _LOGO),
        "card": "summary_large_image" if image else "summary",
        "root": "../" * (request.scope["path"].count("/") - 1),
        "view": view,
    }
    page = _PAGE.format_map({name: escape(text) for name, text in texts.items()})
    return HTMLResponse(page, headers=HEADERS)


def _public_root(request: Request) -> str:
    """Open Graph takes no relative address, and only the proxy knows the prefix that it strips."""
    steps = re.findall(r"[\w.~%-]+", request.headers.get("x-forwarded-prefix", ""))
    return f"{request.base_url}{''.join(f'{step}/' for step in steps)}"
