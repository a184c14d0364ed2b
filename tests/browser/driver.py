"""Works the page with a real mouse and keyboard, and reads it as a player sees it."""

from klondike.engine.notation import parse_move
from klondike.session.state import view_json

UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
PHONE = {"viewport": UPRIGHT, "has_touch": True, "is_mobile": True}

LOAD = """window.load = async (name) => {
    const main = document.querySelector('script[src$="/main.js"]').src;
    const { modules } = await import(main);
    return name === "main.js" || !modules ? import(new URL(name, main)) : modules[name];
}"""
GROUP = 'async id => (await load("commands.js")).commands.find(each => each.id === id).group'
READ_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(pile => {
    const name = pile.dataset.pile;
    const up = [...document.querySelectorAll(`[data-in="${name}"]`)].map(e => e.dataset.card);
    return [name, { down: pile.querySelectorAll(".card:not([data-card])").length, up }];
}))"""


def piles_of(game):
    """What `Table.piles` should be for a game or a position."""
    piles = view_json(game.view)["piles"]
    return {name: {"down": pile["down"], "up": list(pile["up"])} for name, pile in piles.items()}


class Table:
    def __init__(self, page):
        self.page = page
        self.problems = []
        page.add_init_script(LOAD)
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        text, address = message.text, message.location["url"]
        # The browser itself logs each request that is refused or finds no server. It fetches the
        # icon when it pleases, which may be just after a test has killed the server.
        expected = "/api/" in address or address.startswith("blob:")
        expected |= address.endswith("/icon.svg") and "net::ERR_" in text
        failed_request = text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not (failed_request and expected):
            self.problems.append(f"{text} ({address})")

    def open(self, address):
        self.page.goto(address)
        self.page.wait_for_selector(".tool")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".tool")

    def settle(self):
        """Wait until the server has answered all input so far."""
        self.page.evaluate(
            """async () => {
                const { inTurn } = await load("commands.js");
                for (let turn = 0; turn < 3; turn++) await new Promise(inTurn);
            }"""
        )

    def catch_up(self):
        """Fetch what a test has done to the session, without waiting for the heartbeat."""
        self.settle()
        self.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
        self.settle()

    def resize(self, size):
        self.page.set_viewport_size(size)
        self.page.wait_for_function("size => innerHeight === size.height", arg=size)
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def piles(self):
        self.settle()
        return self.page.evaluate(READ_PILES)

    def readout(self, name):
        self.settle()
        return self.page.get_attribute(f"#status [data-{name}]", f"data-{name}")

    def box(self, pile, depth=1):
        """Where the `depth`-th card from a pile's top is, or the pile's place if it is empty."""
        return self.page.evaluate(
            """([name, depth]) => {
                const pile = document.querySelector(`[data-pile="${name}"]`);
                const card = [...pile.querySelectorAll(".card")].at(-depth) ?? pile;
                return card.getBoundingClientRect().toJSON();
            }""",
            [pile, depth],
        )

    def grip(self, pile, depth=1):
        """A point on the strip of a card that shows even when it is covered."""
        box = self.box(pile, depth)
        return box["x"] + box["width"] / 2, box["y"] + 6

    def click(self, pile, depth=1, **options):
        self.page.mouse.click(*self.grip(pile, depth), **options)
        self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()
        self.settle()

    def play(self, moves):
        """Make moves by dragging, and by clicking the stock or a card to turn."""
        for move in map(parse_move, moves.split()):
            if move.kind == "transfer":
                self.drag(self.grip(move.source, move.size), self.grip(move.target))
            else:
                self.click(move.source or "stock")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def command(self, name):
        """Use a command's button, in the toolbar or else in the menu."""
        tool = self.page.locator(f'#toolbar [data-command="{name}"]')
        if not tool.is_visible():
            self.page.click('[data-command="menu"]')
            if group := self.page.evaluate(GROUP, name):
                self.page.click(f'dialog [data-command="{group}"]')
            tool = self.page.locator(f'dialog [data-command="{name}"]')
        tool.click()
        self.settle()

    def new_game(self, level=None):
        """Use New game, and choose this level or else the one that is remembered."""
        self.command("new")
        self.page.click(f'[data-level="{level}"]' if level else "[data-level].primary")
        self.settle()
        self.settle()

    def answer(self, agree):
        self.page.click(f'[data-answer="{"yes" if agree else "no"}"]')
        self.settle()

    def banner(self, name):
        return self.page.locator(f'[data-banner="{name}"]')
