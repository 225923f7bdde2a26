import logging

log = logging.getLogger(__name__)
logging.basicConfig(format="%(name)s: %(message)s")


def ratio(a, b):
    return a // b


try:
    ratio(1, 0)
except ZeroDivisionError as error:
    log.exception("failed with %s", "zero")
    kept = error
log.warning("again", exc_info=kept)
log.error("nothing", exc_info=True)
