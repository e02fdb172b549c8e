"""The editor as a user handles it, in km, for browser tests and the benchmark."""

import re

import numpy as np
from playwright.sync_api import expect

_TO_PIXEL = """(world, [x, z]) => {
    const point = new DOMPoint(x, z).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
}"""


class Canvas:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".editor")

    def wait(self):
        """Until Python has answered every edit."""
        expect(self.root).not_to_have_class(re.compile("waiting"))
        expect(self.root.locator(".isotherms path, .refusal:not(:empty)").first).to_be_attached()

    def pixel(self, x_km, depth_km):
        return self.root.locator(".world").evaluate(_TO_PIXEL, [1000 * x_km, 1000 * depth_km])

    def field(self, name):
        return self.root.locator(f"[name={name}]")

    def press(self, button):
        self.root.get_by_role("button", name=button, exact=True).click()
        self.wait()

    def click(self, x_km, depth_km):
        self.page.mouse.click(*self.pixel(x_km, depth_km))

    def hold_and_move(self, start, end):
        start, end = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)

    def drag(self, start, end):
        self.hold_and_move(start, end)
        self.page.mouse.up()
        self.wait()

    def select(self, name):
        self.wait()
        self.field("shapes").select_option(label=name)

    def type_in(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Enter")
        self.wait()

    def type_vertices(self, text):
        self.field("points").fill(text)
        self.press("Apply vertices")

    def vertices(self):
        self.wait()
        return np.array([line.split(",") for line in self.field("points").input_value().splitlines()], float)

    def isotherms(self):
        self.wait()
        return self.root.locator(".isotherms").inner_html()

    def _readout(self, x_km, depth_km):
        self.wait()
        self.page.mouse.move(*self.pixel(x_km, depth_km))
        return self.root.locator(".readout").inner_text().split(" · ")

    def temperature_at(self, x_km, depth_km):
        return float(self._readout(x_km, depth_km)[2].split()[0])

    def rock_at(self, x_km, depth_km):
        return self._readout(x_km, depth_km)[-1]
