"""A narrow Firefox or Chromium, by WebDriver. Playwright drives only a Firefox of its own build."""

import os
import shutil
import sys
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 40


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"This rig needs {names[0]}.")


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.unhandled_prompt_behavior = "accept"
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def chromium(downloads):
    from tests.conftest import QUIET_CHROMIUM

    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ("--headless", *QUIET_CHROMIUM, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.unhandled_prompt_behavior = "accept"
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


BROWSERS = {"firefox": firefox, "chromium": chromium}


class Phone:
    def __init__(self, driver, site, downloads, patience):
        self.driver, self.site, self.downloads, self.patience = driver, site, downloads, patience

    def until(self, check, what):
        """A page redraws as it likes, so whatever fails is tried again."""
        wait = WebDriverWait(self.driver, self.patience, 0.2, [WebDriverException])
        try:
            return wait.until(lambda _: check())
        except WebDriverException:
            raise AssertionError(f"Gave up on {what}. The page says:\n{self.text()}") from None

    def find(self, selector):
        return self.driver.find_element("xpath" if selector.startswith("/") else "css selector", selector)

    def text(self, selector="body"):
        return self.find(selector).text

    def open(self, path):
        self.driver.get("about:blank")
        self.until(lambda: not self.driver.get(self.site + path), path)

    def sees(self, words, selector="body"):
        self.until(lambda: words in self.text(selector), f'seeing "{words}"')
        overflow = "const it = document.documentElement; return it.scrollWidth - it.clientWidth"
        assert self.driver.execute_script(overflow) <= 0, f'The page with "{words}" is too wide.'

    def click(self, selector):
        self.until(lambda: (it := self.find(selector)).is_enabled() and not it.click(), selector)

    def tap(self, words):
        self.click(f'//*[self::button or self::a or self::label][starts-with(normalize-space(), "{words}")]')

    def type(self, selector, keys):
        self.until(lambda: self.find(selector).clear() or not self.find(selector).send_keys(keys), selector)


@contextmanager
def phone(browser, site, downloads, patience=PATIENCE_SECONDS):
    with BROWSERS[browser](downloads) as driver:
        driver.set_window_size(500, 900)  # neither makes a narrower window
        yield Phone(driver, site, downloads, patience)
