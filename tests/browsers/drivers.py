"""Real Firefox and real WebKit, behind the few verbs that the tests need.

Playwright drives only its own patched builds of the two. Firefox speaks Marionette by itself, so
it needs no geckodriver, which Debian lacks. WebKit speaks WebDriver, through Selenium.
"""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver

PATIENCE_SECONDS = 90


class NotInstalledError(Exception):
    pass


def _installed(package, program):
    if not program:
        raise NotInstalledError(f"Debian's package {package} is not installed")
    return str(program)


def eventually(look, is_wanted=bool):
    """What `look` gives, once that is what is wanted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_wanted(seen := look()):
        assert time.monotonic() < deadline, f"Gave up waiting. Last seen: {seen!r}"
        time.sleep(0.05)
    return seen


class Browser:
    def __init__(self, driver, folder):
        self.driver, self.folder, self._errors = driver, folder, []

    def visit(self, address):
        self._collect_errors()
        self._go(address)
        self._collect_errors()
        eventually(lambda: self.run("return document.fonts.status === 'loaded'"))

    def resize(self, width, height):
        self._resize(width, height)
        eventually(lambda: self.run("return [innerWidth, innerHeight]"), [width, height].__eq__)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def read(self, selector):
        """The text of the first match, once there is one."""
        return eventually(lambda: self.texts(selector))[0]

    def wait_for(self, selector, text=""):
        eventually(lambda: self.texts(selector), lambda seen: any(text in each for each in seen))

    def find(self, selector):
        self.wait_for(selector)
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        """A real click, in the middle of the screen, where no sticky bar is in the way."""
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        element.click()

    def take_script_errors(self):
        self._collect_errors()
        new, self._errors = self._errors, []
        return new

    @contextmanager
    def in_frame(self, selector):
        self._use_frame(self.find(selector))
        try:
            self._collect_errors()
            yield
            self._collect_errors()
        finally:
            self._use_frame(None)

    @contextmanager
    def in_window(self, handle):
        last = self.driver.current_window_handle
        self._use_window(handle)
        try:
            yield
        finally:
            self._use_window(last)

    @contextmanager
    def in_new_window(self):
        """Gives a way to be in the old window for a while."""
        old = self.driver.current_window_handle
        with self.in_window(self._new_window()):
            yield partial(self.in_window, old)
            self._collect_errors()
            self.driver.close()


class Firefox(Browser):
    _errors_seen = 0

    @classmethod
    @contextmanager
    def started(cls, folder):
        program = _installed("firefox-esr", shutil.which("firefox-esr") or shutil.which("firefox"))
        preferences = {
            "browser.download.dir": str(folder),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "javascript.options.wasm_optimizingjit": False,
            "dom.ipc.processPrelaunch.enabled": False,
            # It reaches loopback, and none of Mozilla's services.
            "network.dns.disabled": True,
            "ui.useOverlayScrollbars": 1,
        }
        driver = Marionette(
            app="fxdesktop",
            bin=program,
            port=0,
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        try:
            driver.start_session()
            yield cls(driver, folder)
        finally:
            driver.cleanup()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def _collect_errors(self):
        errors = re.findall("JavaScript error: http.*", (self.folder / "firefox.log").read_text())
        self._errors += errors[self._errors_seen :]
        self._errors_seen = len(errors)

    def _go(self, address):
        self.driver.navigate(address)

    def _resize(self, width, height):
        """Its window is never as narrow as a phone, but the page within the window can be."""
        self.driver.set_window_rect(width=max(width, 500), height=height + 200)
        with self.driver.using_context("chrome"):
            style = f"width: {width}px; height: {height}px"
            self.driver.execute_script("gBrowser.selectedBrowser.style = arguments[0]", [style])

    def _use_frame(self, element):
        self.driver.switch_to_frame(element)

    def _new_window(self):
        return self.driver.open(type="window")["handle"]

    def _use_window(self, handle):
        self.driver.switch_to_window(handle)


class WebKit(Browser):
    # Its driver shows no console. A module that failed as it loaded fails again when imported.
    _LISTEN = """
        const errors = (window.scriptErrors ??= []);
        window.onerror = (message) => void errors.push(message);
        window.onunhandledrejection = ({ reason }) => errors.push(`${reason}`);
        const modules = [...document.querySelectorAll("script[type=module]")];
        const retry = ({ src }) => import(src).catch((error) => errors.push(`${src}: ${error}`));
        return Promise.all(modules.map(retry)).then(() => errors.splice(0));"""

    @classmethod
    @contextmanager
    def started(cls, folder):
        program = _installed("webkit2gtk-driver", shutil.which("WebKitWebDriver"))
        shell = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
        options = webdriver.WebKitGTKOptions()
        options.binary_location = _installed("webkit2gtk-driver", shell)
        options.add_argument("--automation")
        # With its toolbar drawn small, the window can be as narrow as a phone.
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; font-size: 6px; }")
        with _screen() as display:
            environment = os.environ | {
                "DISPLAY": display,
                "GDK_BACKEND": "x11",
                "HOME": str(folder),
                "XDG_CONFIG_HOME": str(folder),
                "JSC_useOMGJIT": "0",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            # Given the driver's path, Selenium neither looks for one nor reports on its use.
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield cls(driver, folder)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def _collect_errors(self):
        self._errors += self.run(self._LISTEN)

    def _go(self, address):
        self.driver.get(address)

    def _resize(self, width, height):
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + across, height + down)

    def _use_frame(self, element):
        self.driver.switch_to.frame(element)

    def _new_window(self):
        return self.driver.execute("newWindow", {"type": "window"})["value"]["handle"]

    def _use_window(self, handle):
        self.driver.switch_to.window(handle)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and says which."""
    program = _installed("xvfb", shutil.which("Xvfb"))
    command = [program, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
