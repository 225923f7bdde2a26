import io
import logging


class Collect(logging.Handler):
    seen = []

    def emit(self, record):
        self.seen.append((record.name, record.levelname, record.getMessage()))


child = logging.getLogger("app.db.pool")
app = logging.getLogger("app")
app.setLevel(logging.DEBUG)
app.addHandler(Collect(logging.WARNING))
text = io.StringIO()
handler = logging.StreamHandler(text)
handler.setFormatter(logging.Formatter("{name}|{user}|{message}", style="{", defaults={"user": "-"}))
handler.addFilter(lambda record: "secret" not in record.msg)
app.addHandler(handler)
child.debug("opened", extra={"user": "u1"})
child.error("a secret")
logging.LoggerAdapter(app, {"user": "u2"}).info("adapted %s", 1)
print(child.parent.name, app.getChild("db").parent.name, child.parent.name, child.isEnabledFor(10), child.hasHandlers(), handler)
child.propagate = False
child.info("lost")
print(text.getvalue(), Collect.seen)
