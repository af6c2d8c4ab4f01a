"""Chromium at a phone's size, which trusts the gateway's authority as a phone would."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service

from .phones import Gateway
from .profile import BIN, wait_for

FLAGS = """headless=new disable-gpu disable-quic no-first-run disable-background-networking disable-component-update
    disable-sync"""
FIND = """return [...document.querySelectorAll('button, a, input, select, textarea, label, summary')].findLast((each) =>
    each.checkVisibility() && !each.matches(':disabled') && !each.inert &&
    [each.ariaLabel, each.innerText.split('\\n')[0].trim()].includes(arguments[0]))"""


class Browser:
    def __init__(self, gateway: Gateway, folder: Path, *, trusts: bool = True) -> None:
        self.gateway, self.cere = gateway, gateway.cere
        options = webdriver.ChromeOptions()
        flags = [*FLAGS.split(), f"user-data-dir={folder}/profile", *(["no-sandbox"] if os.geteuid() == 0 else [])]
        for flag in flags + ([] if trusts else ["ignore-certificate-errors"]):
            options.add_argument(f"--{flag}")
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": 390, "height": 780, "pixelRatio": 2}}
        )
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        (store := folder / ".pki/nssdb").mkdir(parents=True)
        certutil = ["certutil", "-d", f"sql:{store}"]
        subprocess.run([*certutil, "-N", "--empty-password"], check=True)
        if trusts:
            subprocess.run([*certutil, "-A", "-n", "Cere", "-t", "C,,"], input=gateway.authority, check=True)
        service = Service(shutil.which("chromedriver"), env={"HOME": str(folder), "PATH": "/usr/bin:/bin"})
        self.driver = webdriver.Chrome(service=service, options=options)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def text(self) -> str:
        return str(self.run("return document.body.innerText"))

    def sees(self, words: str) -> None:
        try:
            wait_for(lambda: words in self.text(), 15)
        except TimeoutError:
            raise TimeoutError(f"no {words!r} in {self.text()!r}: {self.driver.get_log('browser')}") from None

    def find(self, name: str) -> Any:
        try:
            return wait_for(lambda: self.run(FIND, name), 15)
        except TimeoutError:
            raise TimeoutError(f"no control {name!r} in {self.text()!r}: {self.driver.get_log('browser')}") from None

    def tap(self, *names: str) -> None:
        def tapped(name: str) -> bool:
            try:
                self.find(name).click()
            except WebDriverException:  # It was drawn anew meanwhile.
                return False
            return True

        for name in names:
            wait_for(lambda: tapped(name))  # noqa: B023

    def choose(self, picker: str, label: str) -> None:
        script = """const [select, label] = arguments;
            select.value = [...select.options].find((option) => option.text === label).value;
            select.dispatchEvent(new Event('change'))"""
        self.run(
            script, wait_for(lambda: self.run(f"return document.querySelector('select[aria-label={picker}]')")), label
        )

    def say(self, text: str) -> None:
        self.find("Message").send_keys(text)
        self.tap("Send")

    def pair(self, *rights: str) -> str:
        self.driver.get(self.cere.json("phone", "pair")["url"])
        self.photograph("pairing")
        self.tap("Pair")
        claim = wait_for(lambda: self.cere.json("phone").get("claim"))
        self.sees(claim["words"])
        self.photograph("words")
        self.cere.ok("phone", "confirm", claim["phone"])
        self.sees("Nothing is shared")
        self.cere.ok("phone", "grant", claim["phone"], *rights)
        wait_for(lambda: "Nothing is shared" not in self.text())
        return str(claim["phone"])

    def photograph(self, name: str) -> None:
        """Into build/phone."""
        (folder := BIN.parent / "phone").mkdir(exist_ok=True)
        wait_for(lambda: self.run("return [...document.images].every((each) => each.complete)"))
        self.driver.save_screenshot(str(folder / f"{name}.png"))

    def close(self) -> None:
        self.driver.quit()
