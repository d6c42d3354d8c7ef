"""Private links, through the pages."""


def make_link(learner):
    learner.visit("/progress")
    return learner.press("Make a private link").text("[data-private-link]")


def sign_in(browser, link, *, own=False):
    browser.visit(link)
    return browser.press("Use this progress here", **({"own": "on"} if own else {}))


def sign_out(browser):
    browser.visit("/progress/sign-out")
    return browser.press("Sign out")
