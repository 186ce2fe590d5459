"""Qt's Chromium, on the old Python that it needs. Each line in is a call, and each line out its answer."""

import json
import sys

from PySide2.QtCore import QSocketNotifier, QTimer, QUrl
from PySide2.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PySide2.QtWidgets import QApplication

errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == self.ErrorMessageLevel:
            errors.append(f"{source}:{line}: {message}")


def answer(value):
    print(json.dumps(value), flush=True)


def obey():
    call, argument = json.loads(sys.stdin.readline() or '["quit", null]')
    if call == "open":
        answer(view.load(QUrl(argument)))
    elif call == "resize":
        answer(view.resize(*argument))
    elif call == "run":
        view.page().runJavaScript(f"String({argument})", 0, answer)  # PySide crashes on a Boolean
    elif call == "picture":
        QTimer.singleShot(500, lambda: answer(view.grab().save(argument)))
    elif call == "errors":
        answer(errors)
    else:
        application.quit()


application = QApplication(["old-chromium", "--disable-gpu"])
view = QWebEngineView()
view.setPage(Page(view))
view.show()
lines = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
lines.activated.connect(obey)
application.exec_()
