import logging

logging.getLogger("early").warning("before any handler")
logging.getLogger("early").info("dropped")
logging.info("dropped too")
logging.warning("%d of %s", 3, "five")
logging.error("%(a)s and %(b)s", {"a": 1, "b": 2})
logging.critical("100%")
logging.basicConfig(level=logging.DEBUG)
logging.debug("configured already")
logging.basicConfig(level="DEBUG", format="%(levelname)-8s %(module)s %(funcName)s:%(lineno)d %(message)s", force=True)


def work():
    logging.debug(["any", "object"])
    logging.log(25, "between")


work()
logging.disable(logging.ERROR)
logging.error("disabled")
print(logging.getLevelName(10), logging.getLevelName("WARN"), logging.getLevelName(30), logging.root, logging.getLogger("early"))
logging.root.setLevel("LOUD")
