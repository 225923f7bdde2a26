import logging
import sys


class Marked(logging.Formatter):
    def format(self, record):
        record.levelname = record.levelname[0]
        return "> " + super().format(record)


class OnlyEven(logging.Filter):
    def filter(self, record):
        return record.args[0] % 2 == 0


handler = logging.StreamHandler(stream=sys.stdout)
handler.setFormatter(Marked(fmt="%(levelname)s %(levelno)03d %(filename)s %(message)s"))
logging.basicConfig(level=logging.INFO, handlers=[handler])
logging.addLevelName(25, "NOTICE")
log = logging.getLogger("numbers")
log.addFilter(OnlyEven())
for number in range(5):
    log.log(20 + number * 5 // 2, "number %d", number)
log.info("too many", 2)
