"""Drives a headless Chromium through its DevTools pipe."""

import base64
import fcntl
import json
import os
import select
import subprocess
import time

TIMEOUT = 60
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--remote-debugging-pipe"]
KEY_CODES = {"Backspace": 8, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40, "/": 191}


class Browser:
    def __init__(self, folder):
        commands, self.commands = os.pipe()
        self.answers, answers = os.pipe()

        def connect():
            """Chromium reads descriptor 3 and writes 4."""
            copies = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (commands, answers)]
            os.dup2(copies[0], 3)
            os.dup2(copies[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["chromium", *FLAGS, *as_root, f"--user-data-dir={folder}/profile", "about:blank"],
            env={"PATH": os.environ["PATH"], "HOME": str(folder)}, preexec_fn=connect,
            close_fds=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(answers)
        self.unread = b""
        self.count = 0
        self.events = []

    def close(self):
        self.process.terminate()
        self.process.wait(TIMEOUT)
        os.close(self.commands)
        os.close(self.answers)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.answers], [], [], TIMEOUT)[0], "Chromium does not answer"
            block = os.read(self.answers, 1 << 20)
            assert block, "Chromium has ended"
            self.unread += block
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def send(self, method, session=None, **params):
        self.count += 1
        command = {"id": self.count, "method": method, "params": params}
        if session:
            command["sessionId"] = session
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.count:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]


class Tab:
    def __init__(self, browser, path, width=1200, height=800, touch=False, scheme="light"):
        self.browser = browser
        self.context = {}
        self.target = browser.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.scripts = self.attach(self.target)
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=2 if touch else 1, mobile=touch)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.prefer(scheme)
        self.send("Page.navigate", url=path.as_uri())
        self.wait("location.protocol == 'file:' && document.readyState == 'complete'")

    def attach(self, target):
        session = self.browser.send("Target.attachToTarget", targetId=target,
                                    flatten=True)["sessionId"]
        for domain in "Network", "Runtime", "Log":
            self.browser.send(f"{domain}.enable", session)
        return session

    def enter_frame(self):
        """From now on, scripts run in the tab's iframe, which may have a process of its own."""
        if children := self.send("Page.getFrameTree")["frameTree"].get("childFrames"):
            world = self.send("Page.createIsolatedWorld", frameId=children[0]["frame"]["id"])
            self.context = {"contextId": world["executionContextId"]}
        else:
            targets = self.browser.send("Target.getTargets")["targetInfos"]
            self.scripts = self.attach(next(each["targetId"] for each in targets
                                            if each["type"] == "iframe"))

    def close(self):
        self.browser.send("Target.closeTarget", targetId=self.target)

    def send(self, method, **params):
        return self.browser.send(method, self.session, **params)

    def events(self, method):
        return [event["params"] for event in self.browser.events if event["method"] == method
                and event.get("sessionId") in (self.session, self.scripts)]

    def evaluate(self, expression):
        answer = self.browser.send("Runtime.evaluate", self.scripts, expression=expression,
                                   returnByValue=True, awaitPromise=True, **self.context)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not self.evaluate(condition):
            faults = self.events("Runtime.exceptionThrown")
            assert not faults and time.monotonic() < deadline, (condition, faults)
            time.sleep(0.02)

    def settle(self):
        self.evaluate("new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))")

    def texts(self, selector):
        return self.evaluate(f"Array.from(document.querySelectorAll({selector!r}),"
                             " element => element.textContent)")

    def rectangle(self, selector):
        return self.evaluate(f"(element => (element.scrollIntoView({{block: 'nearest'}}),"
                             " element.getBoundingClientRect().toJSON()))"
                             f"(document.querySelector({selector!r}))")

    def middle(self, selector):
        box = self.rectangle(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def prefer(self, scheme):
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def hover(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x, y):
        self.hover(x, y)
        for kind in "mousePressed", "mouseReleased":
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def tap(self, x, y):
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        for key in keys:
            text = {"Enter": "\r", "/": "/"}.get(key, "")
            for kind in "keyDown", "keyUp":
                self.send("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES[key])

    def type(self, text):
        self.send("Input.insertText", text=text)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])
