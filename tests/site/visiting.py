"""Opening the site in a browser, with or without its Python."""

from klondike import Game
from tests.browser.driver import Table, piles_of
from tests.hosting import TIMEOUT

KEPT = "html[data-offline=ready]"
HOLD_PYTHON = """{
    const post = Worker.prototype.postMessage;
    const allowed = new Promise((allow) => { window.letPythonStart = allow; });
    Worker.prototype.postMessage = function (message) {
        allowed.then(() => post.call(this, message));
    };
}"""


def visit(context, address, *, python=True):
    """Without `python`, that waits in this page and its reloads, each time until `started`."""
    table = Table(context.new_page())
    table.page.set_default_timeout(TIMEOUT)
    if not python:
        table.page.add_init_script(HOLD_PYTHON)
    table.open(address)
    return started(table) if python else table


def started(table):
    table.page.evaluate(
        """async () => {
            window.letPythonStart?.();
            await (await load("site/transport.js")).whenStarted();
            await (await load("main.js")).session.tick(true);
        }"""
    )
    return table


def state(table):
    table.settle()
    return table.page.evaluate('async () => (await load("main.js")).session.state')


def send(table, name, **values):
    script = 'async ([name, values]) => (await load("main.js")).session.send(name, values)'
    return table.page.evaluate(script, [name, values])


def ask(table, name, **values):
    """The coach's answer, or the code of its refusal."""
    return table.page.evaluate(
        """async ([name, values, timeout]) => {
            const { session } = await load("main.js");
            for (const end = Date.now() + timeout; Date.now() < end; ) {
                const body = { revision: session.state.revision, ...values };
                const answer = await session.request(name, body).catch(({ code }) => ({ code }));
                if (!["preparing", "thinking"].includes(answer.status)) return answer;
            }
            throw new Error(`${name} never answered`);
        }""",
        [name, values, TIMEOUT],
    )


def wait_until(table, is_so):
    for _ in range(TIMEOUT // 50):
        if is_so():
            return
        table.page.wait_for_timeout(50)
    raise TimeoutError


def after_draws(count, deal=1):
    game = Game(deal)
    for _ in range(count):
        game.play("d")
    return piles_of(game)
