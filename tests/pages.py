"""What a visitor does on the page."""

from playwright.sync_api import expect


def at(time, resident=""):
    return f"#time={time}&resident={resident}"


def go_to(page, time, resident=""):
    page.evaluate("hash => location.hash = hash", at(time, resident))
    expect(page.locator(".map")).to_have_attribute("data-time", time)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def open_tab(page, name):
    press(page, name, "tab")
    return page.get_by_role("tabpanel")


def say(page, field, words):
    page.get_by_role("textbox", name=field).fill(words)
    page.keyboard.press("Enter")


class Held:
    """Keeps the page's requests for a route waiting, as a slow server would."""

    def __init__(self, page, route):
        self._page, self._route, self._waiting = page, f"**/viewer/{route}", []
        page.route(self._route, lambda request: self._waiting.append(request))

    def let_go(self):
        self._page.route(self._route, lambda request: request.continue_())
        for request in self._waiting:
            request.continue_()
