"""A server on loopback, and Chromium to use it with.

Scripts that import this take: JUDGE [FOLDER_FOR_PICTURES]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

FLAGS = [
    "headless",
    "disable-gpu",
    "disable-quic",
    "no-first-run",
    "disable-background-networking",
    "disable-component-update",
    "disable-sync",
    "disable-dev-shm-usage",
    "no-proxy-server",
    "window-size=1280,900",
]
AXE = Path(
    os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "judge-dev/npm/node_modules/axe-core/axe.min.js"
)


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.port = "0"

    def start(self, *flags):
        self.process = subprocess.Popen(
            [sys.argv[1], "serve", "--data", self.folder / "course", "--listen", self.port, *flags],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "JUDGE_CACHE": str(self.folder / "cache")},
        )
        self.port = self.process.stdout.readline().strip().rpartition(":")[2]

    def stop(self):
        with self.process:
            self.process.terminate()


def example_server(stack):
    """It holds the example course, in a temporary folder, until `stack` closes."""
    server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
    server.start("--example")
    stack.callback(server.stop)
    return server


class Browser:
    def __init__(self, stack, folder, name, phone=False, korean=False):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument("--" + flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
        options.add_experimental_option(
            "prefs",
            {
                "download.default_directory": str(folder),
                "profile.cookie_controls_mode": 1,  # blocks third-party cookies
                "intl.accept_languages": "ko" if phone or korean else "en",
            },
        )
        if phone:
            options.add_experimental_option(
                "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 740}}
            )
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = stack.enter_context(
            webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        )
        self.name = name
        self.width = 360 if phone else 1280

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def until(self, condition, what):
        try:
            WebDriverWait(self.driver, 120, 0.1, [WebDriverException]).until(lambda _: condition())
        except TimeoutException:
            page = self.find("body").text[:3000]
            raise AssertionError(f"{what}\n{page}\n{self.driver.get_log('browser')}") from None

    def sees(self, words, picture=None):
        """Waits for the words, and checks that the page fits the screen and broke no rule."""
        self.until(lambda: words in self.find("body").text, f"{self.name} never sees {words!r}")
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete", "loading")
        assert self.driver.execute_script("return document.documentElement.scrollWidth") <= self.width, words
        faults = [line for line in self.driver.get_log("browser") if line["level"] == "SEVERE"]
        assert not faults, faults
        self.check_accessibility(words)
        if picture and len(sys.argv) > 2:
            self.driver.execute_script("scrollTo(0, 0)")
            size = self.driver.execute_cdp_cmd("Page.getLayoutMetrics", {})["cssContentSize"]
            shot = self.driver.execute_cdp_cmd(
                "Page.captureScreenshot", {"captureBeyondViewport": True, "clip": {**size, "scale": 1}}
            )
            Path(sys.argv[2], f"{self.name}-{picture}.png").write_bytes(b64decode(shot["data"]))

    def check_accessibility(self, place):
        self.driver.execute_script("if (!window.axe) {" + AXE.read_text() + "}")
        run = (
            "axe.run({resultTypes: ['violations'], preload: false}).then(all => arguments[0](all.violations))"
        )
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            faults = [
                (fault["id"], [node["html"] for node in fault["nodes"]])
                for fault in self.driver.execute_async_script(run)
                if fault["impact"] in ("serious", "critical")
            ]
            assert not faults, (place, scheme, faults)

    def follow(self, words):
        self.driver.get(self.driver.find_element(By.PARTIAL_LINK_TEXT, words).get_attribute("href"))

    def fill(self, **fields):
        for name, text in fields.items():
            self.find(f"[name={name}]").send_keys(text)

    def click(self, words):
        self.driver.find_element(By.XPATH, f"//button[.='{words}']").click()

    def editor(self, call, within=""):
        return self.driver.execute_script(
            f"return document.querySelector('{within} .CodeMirror').CodeMirror.{call}"
        )

    def type_code(self, text, within=""):
        self.editor(f"setValue({text!r})", within)

    def pick_time(self, name, value):
        """Keys would depend on the browser's date format."""
        picker = self.find(f"[name={name}] + [type=datetime-local]")
        script = "const [box, value] = arguments; box.value = value;"
        script += "box.dispatchEvent(new Event('input', {bubbles: true}))"
        self.driver.execute_script(script, picker, value)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def tab_to(self, words):
        for _ in range(60):
            self.press(Keys.TAB)
            if self.driver.switch_to.active_element.accessible_name.startswith(words):
                return
        raise AssertionError(f"the keyboard never reaches {words!r}")

    def downloaded(self, path):
        self.until(lambda: path.exists() and path.stat().st_size > 0, f"{path.name} never arrives")
        return path.read_text()
