"""Fingers and keys that Playwright lacks, and measures of the page, for the tests that run in a browser."""

import json

from web import middle


class Fingers:
    """Touches the screen with any number of fingers. Each has a name, and the test keeps their time."""

    def __init__(self, tab):
        self._session = tab.page.context.new_cdp_session(tab.page)
        self._points = {}
        self._ids = {}
        self._seconds = tab.page.evaluate("Date.now() / 1000")

    def wait(self, seconds):
        """Makes the next touch that much later, without sleeping."""
        self._seconds += seconds

    def put(self, name, point):
        self._points[name] = {**point, "id": self._ids.setdefault(name, len(self._ids))}
        self._send("touchStart", self._points.values())

    def move(self, name, point):
        self._points[name].update(point)
        self._send("touchMove", self._points.values())

    def lift(self, name):
        self._send("touchEnd", [self._points.pop(name)])

    def press(self, element, *, seconds):
        self.put("index", middle(element))
        self.wait(seconds)
        self.lift("index")
        self.wait(1)

    def _send(self, kind, points):
        event = {"type": kind, "touchPoints": list(points), "timestamp": self._seconds}
        self._session.send("Input.dispatchTouchEvent", event)


def press_key(tab, *, types, at, **flags):
    """Presses the key at a position, such as "KeyU", on a keyboard where it `types` that character."""
    event = {"key": types, "code": at, "bubbles": True, "cancelable": True, **flags}
    script = "event => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))"
    tab.page.evaluate(script, event)


def emulate(tab, command, **parameters):
    """Gives Chromium a command of its debugging protocol, for a setting that Playwright lacks."""
    tab.page.context.new_cdp_session(tab.page).send(command, parameters)
    wait_for_drawing(tab)


def resize(tab, size):
    width, height = size
    tab.page.set_viewport_size({"width": width, "height": height})
    wait_for_drawing(tab)


def wait_for_drawing(tab):
    tab.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def boxes(tab, selector):
    """The box of each element that is on the screen, as a dict with x, y, width, height, right and bottom."""
    script = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    return tab.page.locator(selector).filter(visible=True).evaluate_all(script)


def rewrite_states(tab, change):
    """Reloads the page. From then on, `change` may alter each state on its way from the server."""

    def relay(to_page):
        def pass_on(text):
            message = json.loads(text)
            if message["type"] == "State":
                change(message)
            to_page.send(json.dumps(message))

        to_page.connect_to_server().on_message(pass_on)

    tab.page.route_web_socket("**/socket", relay)
    tab.page.reload()
    tab.button("Redeal").wait_for()
