"""Draw the picture that a shared link shows, with the page's own deck.

python -m tools.make_preview
"""

import shutil

from playwright.sync_api import Route, sync_playwright

from klondike.page import WEB
from klondike.site.preview import PICTURE

# Every request is answered from the package, so this names no host.
_ORIGIN = "http://localhost/"
_PAGE = """<link rel="stylesheet" href="deck/deck.css">
<body style="margin: 0; height: 630px; background: radial-gradient(#23854f, #0f4f2f)">
<script type="module">
  import { cardFace } from "./deck/index.js";
  ["TC", "JD", "QS", "KH", "AS"].forEach((name, place) => {
    const card = document.body.appendChild(document.createElement("div"));
    card.style = `position: absolute; left: 455px; top: 75px; width: 290px; height: 406px;
      transform-origin: 50% 190%; rotate: ${11 * (place - 2)}deg;
      filter: drop-shadow(0 4px 10px #0007)`;
    card.append(cardFace(name));
  });
</script>"""


def _serve(route: Route) -> None:
    if name := route.request.url.removeprefix(_ORIGIN):
        route.fulfill(path=WEB / name)
    else:
        route.fulfill(body=_PAGE, content_type="text/html")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.route("**/*", _serve)
        page.goto(_ORIGIN)
        page.screenshot(path=PICTURE, quality=80)
